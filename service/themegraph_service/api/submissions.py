"""Documents coming in. A 202 means that the job and its input are committed to Neo4j."""

from typing import Annotated, get_origin

from flask import Response, request, url_for
from pydantic import Field, WithJsonSchema

from themegraph.errors import InputError
from themegraph.language.pipelines import pipeline_name
from themegraph.model.document import Document, DocumentId, Value
from themegraph.model.http import Name, Paging
from themegraph.model.jobs import Job, ReanalysisPage
from themegraph.model.options import Options
from themegraph.model.submissions import (
    Reanalysis,
    Submission,
    Upload,
)
from themegraph.reading.formats import holds_many
from themegraph.reading.records import document_of
from themegraph.reading.refusals import check_size
from themegraph.runtime.token_counts import check_allowed
from themegraph.runtime.version import analyser
from themegraph_cypher.collection import read_collection
from themegraph_cypher.documents import list_documents
from themegraph_cypher.jobs import Order, submit
from themegraph_service.backend import backend
from themegraph_service.operations import M, json_object, operation, reply, validated

REANALYSES_A_CALL = 1000
FileField = Annotated[bytes, WithJsonSchema({"type": "string", "format": "binary"})]


class Text(Document):
    """A text to analyse. Without an id, it gets one from its content."""

    options: Options = Field(default_factory=Options)  # type: ignore[assignment]


class FileForm(Value):
    """A file of one document, and its details."""

    file: FileField
    id: DocumentId | None = None
    """The file's name, when left out."""
    title: str | None = None
    date: str | None = None
    language: str | None = None
    metadata: str = "{}"
    """A JSON object."""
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
    (job,) = queued(collection, [order_of(submission)], bulk=False)
    response = reply(job, 202)
    response.headers["Location"] = url_for("read_job", job_id=job.id)
    return response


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
        items=queued(collection, [Order(info.id) for info in due], bulk=True),
        send_again=[info.id for info in page.items if info.send_again],
        next=page.next,
    )


def queued(collection: str, orders: list[Order], bulk: bool) -> list[Job]:
    """Commit a job for each order, and wake the workers."""
    jobs = submit(backend().store, collection, orders, bulk)
    backend().broker.wake(len(jobs))
    return jobs


def order_of(submission: Submission, table: str | None = None, replace: bool = False) -> Order:
    """Make a submission's order. All that can be refused without analysing is refused now."""
    if isinstance(submission, Upload):
        check_size(len(submission.content), submission.filename)
        if not submission.content:
            raise InputError("empty_text", f"{submission.filename} is empty.")
        if holds_many(submission.filename):
            message = f"{submission.filename} holds many documents. Send it to batches."
            raise InputError("table_of_documents", message)
    order = Order.of(submission, table, replace)
    check_allowed(submission.options.get("tokenizer"), backend().store.settings)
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
    name, form = form_of(FileForm)
    fields = form.model_dump(exclude={"file"}, exclude_none=True)
    fields |= {field: json_object(fields[field], field) for field in ("metadata", "options")}
    return validated(Upload, {**fields, "filename": name, "content": form.file}, "document")


def form_of(model: type[M]) -> tuple[str, M]:
    """Return the file's name, and the form. A field left blank counts as left out."""
    files = request.files.getlist("file")
    if len(files) != 1:
        raise InputError(
            "invalid_document", "The form must have one part named `file`, with a file name."
        )
    lists = {
        name for name, info in model.model_fields.items() if get_origin(info.annotation) is list
    }
    fields = {
        name: filled if name in lists else filled[0]
        for name, values in request.form.lists()
        if (filled := list(filter(None, values)))
    }
    return files[0].filename or "upload", validated(
        model, {**fields, "file": files[0].read()}, "document"
    )
