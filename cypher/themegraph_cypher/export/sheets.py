"""Reading a collection's topics and documents for the CSV exports."""

from collections.abc import Iterator
from itertools import chain, compress

from themegraph.collection.selection import Selection
from themegraph.export import sheets, topic_rows
from themegraph.model.document import Metadata
from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.topics import selected_topics


def quote_sheet(stored: StoredSelection) -> Iterator[str]:
    """Write a row for each passage of each topic."""
    selection, view = selected_topics(stored)
    rows = topic_rows.quote_rows(selection, view)
    return sheets.sheet_lines(sheets.QUOTE_COLUMNS, rows, _metadata(selection))


def document_sheet(stored: StoredSelection) -> Iterator[str]:
    """Write a row for each topic of each document, or one for a document that has none."""
    selection, view = selected_topics(stored)
    documents = chain.from_iterable(document_pages(stored, topic_rows.ROWS_A_READ))
    rows = topic_rows.document_rows(view, documents)
    return sheets.sheet_lines(sheets.DOCUMENT_COLUMNS, rows, _metadata(selection))


def topic_sheet(stored: StoredSelection) -> Iterator[str]:
    """Write a row for each topic of each level."""
    selection, view = selected_topics(stored)
    rows = topic_rows.topic_rows(view, selection.chosen)
    return sheets.sheet_lines(sheets.TOPIC_COLUMNS, rows, {})


def breakdown_sheet(stored: StoredSelection) -> Iterator[str]:
    """Write the topics by every metadata key."""
    selection, view = selected_topics(stored)
    rows = topic_rows.breakdown_rows(view, selection.chosen)
    return sheets.sheet_lines(sheets.BREAKDOWN_COLUMNS, rows, {})


def pair_sheet(stored: StoredSelection) -> Iterator[str]:
    """Write the pairs of topics that occur together."""
    selection, view = selected_topics(stored)
    rows = topic_rows.pair_rows(view, selection.chosen)
    return sheets.sheet_lines(sheets.PAIR_COLUMNS, rows, {})


def _metadata(selection: Selection) -> dict[str, Metadata]:
    entries = compress(selection.catalog.entries, selection.chosen.tolist())
    return {entry.id: entry.metadata for entry in entries}
