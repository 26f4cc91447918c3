"""Reading documents for the JSON Lines exports: all of them, or those that changed."""

from collections.abc import Iterator

from themegraph.collection.steering.encoding import StoredVectors
from themegraph.errors import ConflictError
from themegraph.export import records
from themegraph.export.vectors import segment_vectors
from themegraph.meaning.encoder import SentenceEncoder
from themegraph.model.http import Paging
from themegraph.model.options import Options
from themegraph.model.questions.export import Export
from themegraph.model.records import DocumentInfo
from themegraph.segments.sizes import fitting_wrappings, limits_of
from themegraph_cypher.collection import descends_from
from themegraph_cypher.documents import StoredDocument, list_documents
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.topics.encoders import encoder_of

DOCUMENTS_A_READ = 10


def document_lines(selection: StoredSelection) -> Iterator[str]:
    """Each Analysis, with the structure and options that let `ingest` reach it again."""
    for page in document_pages(selection, DOCUMENTS_A_READ):
        for stored in selection.documents(info.id for info in page).values():
            yield records.document_line(stored.analysis, stored.structure, stored.options)


def segment_lines(selection: StoredSelection, export: Export) -> Iterator[str]:
    """Segments, and last the cursor for next time. What is refused is refused before any line."""
    collection, cursor = selection.collection, export.cursor
    created, _, stamp = (cursor or f"{collection.created}-0").partition("-")
    if int(created) != collection.created or not descends_from(selection.store, collection, stamp):
        raise ConflictError(
            "cursor_expired",
            "This cursor is from before the collection was deleted or restored. "
            "Empty your index, and export without a cursor.",
        )
    encoder = encoder_of(collection) if export.vectors else None
    if export.vectors and not encoder and collection.documents:
        raise ConflictError(
            "no_vectors",
            "This collection has no vectors: its workers have no encoder that reads its language. "
            "Set THEMEGRAPH_ENCODER to one that does, or export without vectors.",
        )
    return _changes(selection, int(stamp.partition("-")[0]), cursor is not None, encoder)


def document_pages(selection: StoredSelection, size: int) -> Iterator[list[DocumentInfo]]:
    """List the selected documents, a page at a time."""
    cursor = None
    while True:
        paging = Paging(cursor=cursor, limit=size)
        page = list_documents(selection.store, selection.collection.name, paging)
        yield [info for info in page.items if selection.ids is None or info.id in selection.ids]
        if not (cursor := page.next):
            return


def _changes(
    selection: StoredSelection, since: int, incremental: bool, encoder: SentenceEncoder | None
) -> Iterator[str]:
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
                yield from _document_segments(selection, stored[document_id], encoder)
        after = ids[-1]
    yield records.json_line(type="cursor", cursor=f"{collection.created}-{collection.stamp}")


def _document_segments(
    selection: StoredSelection, document: StoredDocument, encoder: SentenceEncoder | None
) -> Iterator[str]:
    """Vectors that the workers have not made yet are made here, for a cursor never comes back."""
    name, structure, vectors = selection.collection.name, document.structure, []
    limits = limits_of(Options.of(document.options)) if structure.wrappings else []
    if encoder:
        wanted = {"documents": [[document.id, document.digest]], "encoder": encoder.name}
        (row,) = selection.store.rows("vectors/read", collection=name, **wanted)
        stored: dict[int, bytes] = {}
        for _, _, encoded, packed in row["documents"]:
            stored |= StoredVectors(encoded or b"", packed or b"").by_fingerprint()
        vectors = segment_vectors(document.analysed, stored, encoder.encode)
    wrappings = fitting_wrappings(structure, limits)
    return records.segment_lines(name, document.analysis, wrappings, vectors)
