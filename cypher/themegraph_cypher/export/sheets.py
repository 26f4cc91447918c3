"""Reading each topic's quotes, and each document's topics, for the CSV exports."""

from collections.abc import Iterator
from itertools import compress

from themegraph.export.sheets import DOCUMENT_COLUMNS, QUOTE_COLUMNS, sheet_lines
from themegraph.model.document import Metadata
from themegraph.model.questions.narrowing import Listing
from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.topics import topic_passages, topic_records
from themegraph_cypher.store import Row

ROWS_A_READ = 200


def quote_sheet(selection: StoredSelection) -> Iterator[str]:
    """Write a row for each passage of each topic."""
    return sheet_lines(QUOTE_COLUMNS, _quote_rows(selection), _metadata(selection))


def document_sheet(selection: StoredSelection) -> Iterator[str]:
    """Write a row for each topic of each document, or one for a document that has none."""
    return sheet_lines(DOCUMENT_COLUMNS, _document_rows(selection), _metadata(selection))


def _quote_rows(selection: StoredSelection) -> Iterator[Row]:
    for topic in topic_records(selection):
        listing = Listing(limit=ROWS_A_READ)
        while True:
            page = topic_passages(selection, topic["id"], listing)
            own = {"topic": topic["id"], "topic_label": topic["label"]}
            yield from (own | vars(hit) for hit in page.items)
            if not page.next:
                break
            listing = Listing(limit=ROWS_A_READ, cursor=page.next)


def _document_rows(selection: StoredSelection) -> Iterator[Row]:
    for page in document_pages(selection, ROWS_A_READ):
        rows = selection.rows("export/document_topics", page=[info.id for info in page])
        placed = {row["document_id"] for row in rows}
        yield from rows
        yield from ({**vars(i), "document_id": i.id} for i in page if i.id not in placed)


def _metadata(selection: StoredSelection) -> dict[str, Metadata]:
    indexed = selection.indexed
    entries = compress(indexed.catalog.entries, indexed.chosen.tolist())
    return {entry.id: entry.metadata for entry in entries}
