"""JSON Lines: whole documents, and segments for a retrieval index."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator

from themegraph.errors import ConflictError
from themegraph.model.http import Paging
from themegraph.model.records import DocumentInfo
from themegraph_cypher.documents import StoredDocument, list_documents
from themegraph_cypher.questions.selection import Selection

DOCUMENTS_A_READ = 10


def document_lines(selection: Selection) -> Iterator[str]:
    """Each Analysis, with the structure and options that let `ingest` reach it again."""
    for page in document_pages(selection, DOCUMENTS_A_READ):
        for stored in selection.documents(info.id for info in page).values():
            structure = stored.structure.model_dump(exclude_defaults=True)
            yield _line(**stored.analysis.model_dump(), structure=structure, options=stored.options)


def segment_lines(selection: Selection, cursor: str | None) -> Iterator[str]:
    """Segments, and last the cursor for next time. A bad cursor is refused before any line."""
    collection = selection.collection
    created, since = map(int, cursor.split("-")) if cursor else (collection.created, 0)
    if created != collection.created or since > collection.revision:
        raise ConflictError(
            "cursor_expired",
            "This cursor is from before the collection was deleted or restored. "
            "Empty your index, and export without a cursor.",
        )
    return _changes(selection, since, incremental=cursor is not None)


def document_pages(selection: Selection, size: int) -> Iterator[list[DocumentInfo]]:
    cursor = None
    while True:
        paging = Paging(cursor=cursor, limit=size)
        page = list_documents(selection.store, selection.collection.name, paging)
        yield [info for info in page.items if selection.ids is None or info.id in selection.ids]
        if not (cursor := page.next):
            return


def _changes(selection: Selection, since: int, incremental: bool) -> Iterator[str]:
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
                yield _line(type="delete", document_id=document_id)
            if document_id in stored:
                yield from _segments(collection.name, stored[document_id])
        after = ids[-1]
    yield _line(type="cursor", cursor=f"{collection.created}-{collection.revision}")


def _segments(collection: str, document: StoredDocument) -> Iterator[str]:
    """A segment's id follows from its text, so it outlasts an edit elsewhere in the document."""
    seen: Counter[str] = Counter()
    for position, segment in enumerate(document.analysis.segments):
        text = document.text[segment.start : segment.end]
        seen[text.strip()] += 1
        identity = json.dumps([collection, document.id, text.strip(), seen[text.strip()]])
        yield _line(
            type="segment",
            id=hashlib.sha256(identity.encode()).hexdigest()[:32],
            document_id=document.id,
            title=document.title,
            date=document.date,
            metadata=document.metadata,
            segment=position,
            **segment.model_dump(),
            text=text,
        )


def _line(**fields: object) -> str:
    """Line separators are escaped, since some readers of JSON Lines break at them."""
    return json.dumps(fields, ensure_ascii=False).translate(_SEPARATORS) + "\n"


_SEPARATORS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
