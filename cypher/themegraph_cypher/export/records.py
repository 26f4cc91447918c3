"""Reading documents for the JSON Lines exports: all of them, or those that changed."""

from collections.abc import Iterator

from themegraph.errors import ConflictError
from themegraph.export import records
from themegraph.model.http import Paging
from themegraph.model.records import DocumentInfo
from themegraph_cypher.collection import descends_from
from themegraph_cypher.documents import list_documents
from themegraph_cypher.questions.selection import StoredSelection

DOCUMENTS_A_READ = 10


def document_lines(selection: StoredSelection) -> Iterator[str]:
    """Each Analysis, with the structure and options that let `ingest` reach it again."""
    for page in document_pages(selection, DOCUMENTS_A_READ):
        for stored in selection.documents(info.id for info in page).values():
            yield records.document_line(stored.analysis, stored.structure, stored.options)


def segment_lines(selection: StoredSelection, cursor: str | None) -> Iterator[str]:
    """Segments, and last the cursor for next time. A bad cursor is refused before any line."""
    collection = selection.collection
    created, _, stamp = (cursor or f"{collection.created}-0").partition("-")
    if int(created) != collection.created or not descends_from(selection.store, collection, stamp):
        raise ConflictError(
            "cursor_expired",
            "This cursor is from before the collection was deleted or restored. "
            "Empty your index, and export without a cursor.",
        )
    return _changes(selection, int(stamp.partition("-")[0]), incremental=cursor is not None)


def document_pages(selection: StoredSelection, size: int) -> Iterator[list[DocumentInfo]]:
    """List the selected documents, a page at a time."""
    cursor = None
    while True:
        paging = Paging(cursor=cursor, limit=size)
        page = list_documents(selection.store, selection.collection.name, paging)
        yield [info for info in page.items if selection.ids is None or info.id in selection.ids]
        if not (cursor := page.next):
            return


def _changes(selection: StoredSelection, since: int, incremental: bool) -> Iterator[str]:
    collection, after = selection.collection, ""
    while page := selection.rows(
        "export/changes", after=after, since=since, limit=DOCUMENTS_A_READ
    ):
        ids = [row["id"] for row in page]
        stored = selection.documents(
            selection.ids.intersection(ids) if selection.ids is not None else ids
        )
        for document_id in ids:
            if incremental:  # whatever the index holds of this document is out of date
                yield records.json_line(type="delete", document_id=document_id)
            if document_id in stored:
                yield from records.segment_lines(collection.name, stored[document_id].analysis)
        after = ids[-1]
    yield records.json_line(type="cursor", cursor=f"{collection.created}-{collection.stamp}")
