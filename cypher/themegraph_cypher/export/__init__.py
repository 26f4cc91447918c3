"""Reading a collection for `themegraph.export`, a few documents at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from themegraph.errors import ConflictError
from themegraph.export.networks import GEXF, GRAPHML
from themegraph.model.questions.export import Export, ExportFormat
from themegraph_cypher.collection import descends_from, read_collection
from themegraph_cypher.export.networks import graph_lines
from themegraph_cypher.export.records import document_lines, segment_lines
from themegraph_cypher.export.report import report_lines
from themegraph_cypher.export.sheets import (
    breakdown_sheet,
    document_sheet,
    pair_sheet,
    quote_sheet,
    topic_sheet,
)
from themegraph_cypher.questions.selection import StoredSelection


class Format(NamedTuple):
    """One kind of export."""

    filename: str
    media_type: str
    lines: Callable[[StoredSelection, Export], Iterator[str]]
    """From the documents to export, and what was asked for."""


_LINES, _XML, _CSV = "application/x-ndjson", "application/xml", "text/csv"
FORMATS: dict[ExportFormat, Format] = {
    "jsonl": Format("documents.jsonl", _LINES, lambda chosen, _: document_lines(chosen)),
    "segments": Format("segments.jsonl", _LINES, segment_lines),
    "graphml": Format("terms.graphml", _XML, lambda chosen, _: graph_lines(chosen, GRAPHML)),
    "gexf": Format("terms.gexf", _XML, lambda chosen, _: graph_lines(chosen, GEXF)),
    "quotes-csv": Format("quotes.csv", _CSV, lambda chosen, _: quote_sheet(chosen)),
    "documents-csv": Format("documents.csv", _CSV, lambda chosen, _: document_sheet(chosen)),
    "topics-csv": Format("topics.csv", _CSV, lambda chosen, _: topic_sheet(chosen)),
    "breakdown-csv": Format("breakdown.csv", _CSV, lambda chosen, _: breakdown_sheet(chosen)),
    "pairs-csv": Format("pairs.csv", _CSV, lambda chosen, _: pair_sheet(chosen)),
    "html": Format("report.html", "text/html", report_lines),
}


def whole_or_broken(selection: StoredSelection, lines: Iterator[str]) -> Iterator[str]:
    """Pass an export on, but raise before its last piece if its collection has gone meanwhile.

    Its reads then found nothing more, and it would look complete with documents missing.
    """
    held = next(lines, "")
    for line in lines:
        yield held
        held = line
    store, then = selection.store, selection.collection
    now = read_collection(store, then.name)
    if now.created != then.created or not descends_from(store, now, then.stamp):
        raise ConflictError(
            "export_cut_short", "The collection was replaced during the export. Run it again."
        )
    yield held
