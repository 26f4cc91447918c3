"""A collection as files for other tools, streamed a few documents at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from themegraph.model.questions.export import ExportFormat
from themegraph_cypher.export.networks import GEXF, GRAPHML, network_lines
from themegraph_cypher.export.records import document_lines, segment_lines
from themegraph_cypher.export.report import report_lines
from themegraph_cypher.export.sheets import document_rows, quote_rows
from themegraph_cypher.questions.selection import Selection


class Format(NamedTuple):
    filename: str
    media_type: str
    lines: Callable[[Selection, str | None], Iterator[str]]
    """From the documents to export, and a cursor."""


_LINES, _XML, _CSV = "application/x-ndjson", "application/xml", "text/csv"
FORMATS: dict[ExportFormat, Format] = {
    "jsonl": Format("documents.jsonl", _LINES, lambda chosen, _: document_lines(chosen)),
    "segments": Format("segments.jsonl", _LINES, segment_lines),
    "graphml": Format("terms.graphml", _XML, lambda chosen, _: network_lines(chosen, GRAPHML)),
    "gexf": Format("terms.gexf", _XML, lambda chosen, _: network_lines(chosen, GEXF)),
    "quotes-csv": Format("quotes.csv", _CSV, lambda chosen, _: quote_rows(chosen)),
    "documents-csv": Format("documents.csv", _CSV, lambda chosen, _: document_rows(chosen)),
    "html": Format("report.html", "text/html", lambda chosen, _: report_lines(chosen)),
}
