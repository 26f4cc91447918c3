"""Documents coming in. A 202 means that the job and its input are committed to Neo4j."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from flask import Response, request, url_for
from pydantic import Field, WithJsonSchema

from themegraph.errors import InputError, LimitError
from themegraph.language.pipelines import pipeline_name
from themegraph.model.document import Document, DocumentId, Value
from themegraph.model.http import Name, Page, Paging
from themegraph.model.jobs import Failure, Job, ReanalysisPage, Refusal
from themegraph.model.options import Options
from themegraph.model.submissions import (
    MAX_BATCH_DOCUMENTS,
    BatchQuery,
    Reanalysis,
    Submission,
    Upload,
)
from themegraph.model.tables import Columns, DateOrder
from themegraph.reading.entries import Note, Rejected
from themegraph.reading.formats import holds_many
from themegraph.reading.records import document_of, record_of
from themegraph.reading.refusals import check_size
from themegraph.reading.tables import read_table
from themegraph.runtime.version import analyser
from themegraph_cypher.collection import read_collection
from themegraph_cypher.documents import list_documents
from themegraph_cypher.jobs import Order, submit
from themegraph_service.backend import backend
from themegraph_service.operations import M, json_object, operation, reply, validated

REANALYSES_A_CALL = 1000
File = Annotated[bytes, WithJsonSchema({"type": "string", "format": "binary"})]


class Text(Document):
    """A text to analyse. Without an id, it gets one from its content."""

    options: Options = Field(default_factory=Options)  # type: ignore[assignment]


class FileForm(Value):
    file: File
    id: DocumentId | None = None
    """The file's name, when left out."""
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: str = "{}"
    """A JSON object."""
    options: str = "{}"
    """A JSON object."""


class TableForm(Value):
    file: File
    """CSV, TSV or JSON Lines."""
    text_column: str | None = None
    id_column: str | None = None
    date_column: str | None = None
    title_column: str | None = None
    date_order: DateOrder | None = None
    options: str = "{}"
    """A JSON object."""


@operation(
    "POST",
    "/collections/<collection>/documents",
    accepts={"application/json": Text, "multipart/form-data": FileForm},
    replies={202: {"application/json": Job}},
)
def submit_document(collection: Name) -> Response:
    """Submit a text or a file.

    The same id replaces. A new collection is made on first use.
    """
    submission = _uploaded() if request.mimetype == "multipart/form-data" else _posted()
    (job,) = _queued(collection, [_order(submission)], bulk=False)
    response = reply(job, 202)
    response.headers["Location"] = url_for("read_job", job_id=job.id)
    return response


@operation(
    "POST",
    "/collections/<collection>/batches",
    status=202,
    accepts={"application/x-ndjson": str, "multipart/form-data": TableForm},
)
def submit_batch(collection: Name, query: BatchQuery) -> Page[Job | Refusal]:
    """Submit many documents: JSON Lines, or a table as a file.

    The reply has a job or an error for each line. A line is a document, or a file as `filename` and
    base64 `content`. If the queue cannot take them all, it takes none.
    """
    lines = _table_rows() if request.mimetype == "multipart/form-data" else _json_lines()
    entries = list(islice(lines, MAX_BATCH_DOCUMENTS + 1))
    if not entries:
        raise InputError("empty_batch", "The batch is empty. Send one JSON object a line.")
    if len(entries) > MAX_BATCH_DOCUMENTS:
        raise LimitError(
            "batch_too_large", f"A batch has at most {MAX_BATCH_DOCUMENTS:,} documents. Split it."
        )
    orders = [entry for entry in entries if isinstance(entry, Order)]
    jobs = iter(_queued(collection, orders, bulk=query.part or len(orders) > 1))
    items = [next(jobs) if isinstance(entry, Order) else entry for entry in entries]
    return Page(items=items, next=None)


@operation("POST", "/collections/<collection>/reanalysis", status=202)
def reanalyze(collection: Name, body: Reanalysis) -> ReanalysisPage:
    """Analyse stored documents again, from their text, structure and options.

    Files are not kept, so this cannot read one again. `send_again` names those that need it.
    """
    store = backend().store
    read_collection(store, collection)
    paging = Paging(
        cursor=body.cursor, limit=min(REANALYSES_A_CALL, store.settings.max_queued_jobs)
    )
    page = list_documents(store, collection, paging, outdated=body.outdated)
    due = [info for info in page.items if not body.outdated or info.analyser != analyser()]
    return ReanalysisPage(
        items=_queued(collection, [Order(info.id) for info in due], bulk=True),
        send_again=[info.id for info in page.items if info.send_again],
        next=page.next,
    )


def _queued(collection: str, orders: list[Order], bulk: bool) -> list[Job]:
    jobs = submit(backend().store, collection, orders, bulk)
    backend().broker.wake(len(jobs))
    return jobs


def _order(submission: Submission) -> Order:
    """All that can be refused without analysing is refused now."""
    if isinstance(submission, Upload):
        check_size(len(submission.content), submission.filename)
        if not submission.content:
            raise InputError("empty_text", f"{submission.filename} is empty.")
        if holds_many(submission.filename):
            raise InputError(
                "table_of_documents", "A table has a document a row. Send it to batches."
            )
    order = Order.of(submission)
    if language := submission.options.get("language") or submission.language:
        pipeline_name(str(language))
    return order


def _posted() -> Document:
    record = json_object()
    if unknown := sorted(record.keys() - Document.model_fields.keys()):
        hint = (
            "Put it inside `options`."
            if unknown[0] in Options.model_fields
            else "Check its spelling."
        )
        raise InputError("invalid_document", f"{unknown[0]!r} is not a field of a document. {hint}")
    if "text" not in record:
        raise InputError("invalid_document", "Send `text`, or a multipart form with a `file`.")
    return document_of(record)


def _uploaded() -> Upload:
    name, form = _form(FileForm)
    fields = form.model_dump(exclude={"file"}, exclude_none=True)
    fields |= {field: json_object(fields[field], field) for field in ("metadata", "options")}
    return validated(Upload, {**fields, "filename": name, "content": form.file}, "document")


def _form(model: type[M]) -> tuple[str, M]:
    """The file's name, and the form. A field left blank counts as left out."""
    files = request.files.getlist("file")
    if len(files) != 1:
        raise InputError(
            "invalid_document", "The form must have one part named `file`, with a file name."
        )
    fields = {name: value for name, value in request.form.items() if value}
    return files[0].filename or "upload", validated(
        model, {**fields, "file": files[0].read()}, "document"
    )


def _json_lines() -> Iterator[Order | Refusal]:
    for number, line in enumerate(request.get_data(cache=False).split(b"\n"), start=1):
        if line.strip():
            try:
                record = record_of(line)
                is_file = "filename" in record and "content" in record and "text" not in record
                yield _order(
                    validated(Upload, record, "document") if is_file else document_of(record)
                )
            except InputError as error:
                yield Refusal(line=number, error=Failure.of(error))


def _table_rows() -> Iterator[Order | Refusal]:
    name, form = _form(TableForm)
    options = json_object(form.options, "options")
    Options.of(options)
    columns = Columns.of(form.model_dump(exclude={"file", "options"}))
    entries = read_table(io.BytesIO(form.file), name, columns).entries
    for number, row in enumerate((e for e in entries if not isinstance(e, Note)), start=1):
        if isinstance(row, Rejected) and row.source == name:
            raise row.error
        try:
            if isinstance(row, Rejected):
                raise row.error.at(row.source)
            document = row.document
            yield _order(document.model_copy(update={"options": document.options | options}))
        except InputError as error:
            yield Refusal(line=number, error=Failure.of(error))
