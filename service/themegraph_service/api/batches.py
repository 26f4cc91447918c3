"""Many documents at once: JSON Lines, a table, an archive or a mailbox."""

import dataclasses
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from flask import request

from themegraph.errors import InputError, NotFoundError
from themegraph.model.http import Name
from themegraph.model.jobs import Failure, Message, Refusal
from themegraph.model.options import Options
from themegraph.model.submissions import (
    MAX_BATCH_DOCUMENTS,
    BatchQuery,
    Upload,
    check_batch_size,
    with_options,
)
from themegraph.model.tables import (
    OPENING_CHARACTERS,
    BatchPage,
    Columns,
    GoneRow,
    OnConflict,
    TablePreview,
)
from themegraph.reading.contents import contents
from themegraph.reading.entries import File, Found, Note, Rejected, TableFile, TableRow
from themegraph.reading.formats import holds_many
from themegraph.reading.ledger import Ledger
from themegraph.reading.mailboxes import maildir_id
from themegraph.reading.placement import SentRow, StoredRow
from themegraph.reading.previews import by_cause, preview
from themegraph.reading.records import document_of, record_of
from themegraph.reading.tables import read_table
from themegraph_cypher.deletion import delete_document
from themegraph_cypher.jobs import Order
from themegraph_service.api.submissions import FileField, form_of, order_of, queued
from themegraph_service.backend import backend
from themegraph_service.operations import json_object, operation, validated


class TableForm(Columns):
    """A table, and how to read it."""

    file: FileField


class BatchForm(Columns):
    """A file of many documents, and how to read it."""

    file: FileField
    """A table, a zip archive or an mbox file."""
    on_conflict: OnConflict | None = None
    """For a row whose id came from another file, with another text. A sheet's is refused, and
    JSON replaces, when left out."""
    prune: bool = False
    """Delete the stored rows that the table no longer has, unless a row is refused."""
    in_folder: bool = False
    """The file was only found in a folder, so it is no error if it holds no documents."""
    options: str = "{}"
    """A JSON object."""


@operation(
    "POST",
    "/collections/<collection>/batches",
    status=202,
    accepts={"application/x-ndjson": str, "multipart/form-data": BatchForm},
)
def submit_batch(collection: Name, query: BatchQuery) -> BatchPage:
    """Submit many documents: JSON Lines, or a table, a zip archive or a mailbox as a file.

    The reply has a job or an error for each line. A line is a document, or a file as `filename` and
    base64 `content`. If the queue cannot take them all, it takes none.
    """
    if request.mimetype == "multipart/form-data":
        return _FileBatch(collection, *form_of(BatchForm)).submit(query)
    entries = list(islice(_json_lines(query), MAX_BATCH_DOCUMENTS + 1))
    if not entries:
        raise InputError("empty_batch", "The batch is empty. Send one JSON object a line.")
    check_batch_size(len(entries))
    return _submitted(collection, entries, query)


@operation("POST", "/tables/preview", accepts={"multipart/form-data": TableForm})
def preview_table() -> TablePreview:
    """Show how a table would be read, and store nothing.

    The reply has its first rows, the columns chosen, and the rows that would be refused.
    """
    name, form = form_of(TableForm)
    return preview(io.BytesIO(form.file), name, form)


def _submitted(collection: str, entries: list[Order | Refusal], query: BatchQuery) -> BatchPage:
    orders = [entry for entry in entries if isinstance(entry, Order)]
    jobs = iter(queued(collection, orders, bulk=query.part or len(orders) > 1))
    items = [next(jobs) if isinstance(entry, Order) else entry for entry in entries]
    return BatchPage(items=items, next=None)


def _json_lines(query: BatchQuery) -> Iterator[Order | Refusal]:
    for number, line in enumerate(request.get_data(cache=False).split(b"\n"), start=1):
        if line.strip():
            try:
                record = record_of(line)
                is_file = "filename" in record and "content" in record and "text" not in record
                sent = validated(Upload, record, "document") if is_file else document_of(record)
                yield order_of(sent, query.table, query.replace)
            except InputError as error:
                yield Refusal(line=number, error=Failure.of(error))


class _FileBatch:
    def __init__(self, collection: str, name: str, form: BatchForm) -> None:
        self._collection, self._name, self._form = collection, name, form
        self._options = json_object(form.options, "options")
        Options.of(self._options)
        self._ledger = Ledger(form.on_conflict)
        self._entries: list[Order | Refusal] = []
        self._notes: list[Message] = []
        self._openings: dict[str, str] = {}
        self._rejected: list[Rejected] = []

    def submit(self, query: BatchQuery) -> BatchPage:
        for found in self._found():
            if isinstance(found, TableFile):
                self._add_table(found)
            elif isinstance(found, File):
                self._add_file(found)
            else:
                self._tell(found)
            check_batch_size(len(self._entries))
        if not (self._entries or self._notes):
            raise InputError("empty_batch", f"{self._name} holds no documents.")
        page = _submitted(self._collection, self._entries, query)
        gone = [
            GoneRow(id=id, table=table, opening=self._openings[id])
            for id, table in self._ledger.gone().items()
        ]
        text_was_missed = any(entry.hides_text for entry in self._rejected)
        pruned = bool(gone) and self._form.prune and not text_was_missed
        for row in gone if pruned else ():
            with suppress(NotFoundError):  # someone else has just deleted it
                delete_document(backend().store, self._collection, row.id)
        if gone and self._form.prune and not pruned:
            self._tell(Note(("Nothing was deleted, since some rows were refused.",)))
        told = {"notes": self._notes, "refused": by_cause(self._rejected)}
        return page.model_copy(update=told | {"gone": gone, "pruned": pruned})

    def _found(self) -> Iterable[Found]:
        name, form = self._name, self._form
        if holds_many(name) or maildir_id(name):
            return contents(name, form.file, form, form.in_folder or not holds_many(name))
        return [read_table(io.BytesIO(form.file), name, form)]

    def _add_file(self, file: File) -> None:
        try:
            self._entries.append(order_of(with_options(file.upload(), self._options)))
        except InputError as error:
            self._tell(Rejected(file.id, error))

    def _add_table(self, table: TableFile) -> None:
        """Each entry is looked at twice, since no row's id is known until all have been seen."""
        entries: list[TableRow | Rejected | Note] = []
        rows: list[SentRow] = []
        for entry in table.entries:
            if isinstance(entry, TableRow):
                try:
                    document = with_options(entry.document, self._options)
                    rows.append(SentRow.of(document, entry.key))
                    entry = dataclasses.replace(entry, document=document)
                except InputError as error:
                    entry = entry.rejected(error)
            entries.append(entry)
            check_batch_size(max(len(rows), len(entries) // 2))
        self._look_up(table.name, [row.id for row in rows])
        ids = iter(self._ledger.place(table, rows))
        replace = self._ledger.on_conflict(table) == "replace"
        for entry in entries:
            if not isinstance(entry, TableRow):
                self._tell(entry)
                continue
            try:
                if isinstance(id := next(ids), InputError):
                    raise id
                document = entry.document.model_copy(update={"id": id})
                self._entries.append(order_of(document, table.name, replace))
            except InputError as error:
                self._tell(entry.rejected(error))

    def _look_up(self, table: str, ids: list[str]) -> None:
        wanted = {"table": table, "ids": ids, "characters": OPENING_CHARACTERS}
        for row in backend().store.rows("documents/rows", collection=self._collection, **wanted):
            stored = StoredRow(row["table"], row["text_digest"], row["digest"])
            self._ledger.learn({row["id"]: stored})
            self._openings[row["id"]] = row["opening"]

    def _tell(self, entry: Rejected | Note) -> None:
        """What is wrong with the file as a whole fails the request."""
        if isinstance(entry, Note) or entry.skipped:
            parts = entry.parts if isinstance(entry, Note) else entry.placed_error.parts
            self._notes.append(Message.saying(parts))
        elif entry.source == self._name:
            raise entry.error
        else:
            self._rejected.append(entry)
            failure = Failure.of(entry.placed_error)
            self._entries.append(Refusal(line=len(self._entries) + 1, error=failure))
