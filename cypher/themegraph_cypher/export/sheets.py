"""CSV for a spreadsheet: each topic's quotes, and each document's topics."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from themegraph.model.questions.narrowing import Listing
from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.questions.topics import topic_passages, topic_records

QUOTE_COLUMNS = (
    "topic topic_label text document_id title date speaker page start_time end_time "
    "segment label start end score"
).split()
DOCUMENT_COLUMNS = ("topic topic_label document_id title date main share segments").split()
ROWS_A_READ = 200


def quote_rows(selection: Selection) -> Iterator[str]:
    yield _header(QUOTE_COLUMNS)
    for topic in topic_records(selection):
        listing = Listing(limit=ROWS_A_READ)
        while True:
            page = topic_passages(selection, topic["id"], listing)
            own = {"topic": topic["id"], "topic_label": topic["label"]}
            yield _rows(QUOTE_COLUMNS, (own | vars(hit) for hit in page.items))
            if not page.next:
                break
            listing = Listing(limit=ROWS_A_READ, cursor=page.next)


def document_rows(selection: Selection) -> Iterator[str]:
    yield _header(DOCUMENT_COLUMNS)
    for page in document_pages(selection, ROWS_A_READ):
        rows = selection.rows("export/document_topics", page=[info.id for info in page])
        placed = {row["document_id"] for row in rows}
        rows += [{**vars(info), "document_id": info.id} for info in page if info.id not in placed]
        yield _rows(DOCUMENT_COLUMNS, rows)


def _header(columns: Sequence[str]) -> str:
    return "\ufeff" + ",".join(columns) + "\r\n"  # without the mark, Excel does not read UTF-8


def _rows(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    return sheet.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
    if isinstance(cell, str) and (cell[:1] in "\t\r\n" or cell.lstrip()[:1] in "=+-@＝＋－＠"):
        return f"'{cell}" if cell.strip() else cell
    return cell
