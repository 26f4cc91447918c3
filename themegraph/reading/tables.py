"""CSV, TSV and JSON Lines: a document a row."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import BinaryIO, TextIO

from themegraph.errors import InputError, Option
from themegraph.model.document import MAX_FILE_BYTES, Document
from themegraph.reading.dates import date_of, order_of
from themegraph.reading.formats import TABLE_SUFFIXES, check_size, suffix_of
from themegraph.reading.records import Columns, Rejected, document_of, record_of
from themegraph.reading.sheets import SAMPLE_ROWS, Sheet, sheet_of

__all__ = ["Columns", "Rejected", "document_of", "is_table", "read_rows", "record_of"]

USUAL_NAMES = {
    "text": ["text", "full text", "content", "body", "transcript", "abstract"],
    "id": ["id", "document id", "doc id"],
    "title": ["title", "headline"],
    "date": ["date", "published", "publication date", "created at", "created", "timestamp", "year"],
    "language": ["language", "lang"],
}
MIN_PROSE_CHARACTERS = 30

_LANGUAGE = re.compile(r"(?:[A-Za-z]{2}(?:[-_]\w+)*)?")

Records = Iterable[tuple[int, Mapping[str, object] | InputError]]
"""Each row's line, and its fields or what is wrong with them."""


def is_table(name: str) -> bool:
    return suffix_of(name) in TABLE_SUFFIXES


def read_rows(
    data: bytes | BinaryIO, name: str, columns: Columns | None = None
) -> Iterator[Document | Rejected]:
    """A table's documents, one at a time. A row without an id gets `name#row`, counted from 1."""
    columns = columns or Columns()
    try:
        stream = text_stream(io.BytesIO(data) if isinstance(data, bytes) else data, name)
        if suffix_of(name) in (".csv", ".tsv", ".tab"):
            yield from _documents(_sheet_records(stream, name, columns), name, Columns())
        else:
            yield from _documents(_json_records(stream), name, columns)
    except InputError as error:
        yield Rejected(name, error)


def text_stream(binary: BinaryIO, name: str) -> TextIO:
    """A byte that does not decode spoils only its own row, which `Document` then refuses."""
    from themegraph.reading.decoding import encoding_of

    encoding = encoding_of(binary.read(MAX_FILE_BYTES), name)
    binary.seek(0)
    errors = "replace" if encoding.lower().startswith(("utf-16", "utf-32")) else "surrogateescape"
    return io.TextIOWrapper(binary, encoding, errors, newline=None)


def sheet_fields(sheet: Sheet, roles: Mapping[str, str], columns: Columns) -> Records:
    """Each row as a document's fields: the columns that have a role, and the rest as metadata."""
    order = columns.date_order
    if "date" in roles and not order:
        rows = (row for _, row in sheet.records() if isinstance(row, dict))
        order = order_of(row[roles["date"]] for row in rows)
    for line, row in sheet.records():
        if isinstance(row, InputError):
            yield line, row
            continue
        fields: dict[str, object] = {role: row[column] for role, column in roles.items()}
        fields["metadata"] = {k: v for k, v in row.items() if v and k not in roles.values()}
        try:
            fields["date"] = date_of(row[roles["date"]], order) if "date" in roles else None
        except InputError as error:
            yield line, error
        else:
            yield line, fields


def _documents(records: Records, name: str, columns: Columns) -> Iterator[Document | Rejected]:
    line_of: dict[str, int] = {}
    row = 0
    for row, (line, record) in enumerate(records, 1):
        try:
            if isinstance(record, InputError):
                raise record
            document = document_of(record, columns)
            key = document.id or f"{name}#{row}"
            if line_of.setdefault(key, line) != line:
                raise InputError(
                    "duplicate_id",
                    f"The id {key!r} is also on line {line_of[key]}. "
                    "Give each row its own, or choose another ",
                    Option("id_column"),
                    ".",
                )
        except InputError as error:
            yield Rejected(f"{name}:{line}", error)
        else:
            yield document.model_copy(update={"id": key})
    if not row:
        raise InputError("empty_text", f"{name} has no rows.")


def _json_records(stream: TextIO) -> Records:
    for line, content in enumerate(iter(lambda: stream.readline(MAX_FILE_BYTES + 1), ""), 1):
        check_size(len(content), f"Line {line}")
        # Files that were joined end to end have a byte-order mark where each began.
        if content := content.strip().lstrip("\ufeff").rstrip("\x1a"):
            try:
                yield line, record_of(content)
            except InputError as error:
                yield line, error


def _sheet_records(stream: TextIO, name: str, columns: Columns) -> Records:
    sheet = sheet_of(stream, {columns.text} if columns.text else {*USUAL_NAMES["text"], "id"})
    if not sheet.header:
        return []
    listed = f"Its columns are: {', '.join(repr(column[:40]) for column in sheet.names[:30])}."
    roles = {}
    for role, wanted in columns.chosen.items():
        if not (column := sheet.column(wanted)):
            message = f"{name} has no column {wanted!r}. {listed} Give one as "
            raise InputError("unknown_column", message, Option(f"{role}_column"), ".")
        roles[role] = column
    if "text" not in roles:
        roles["text"] = _text_column(sheet, name, listed, taken=set(roles.values()))
    for role, names in USUAL_NAMES.items():
        if (column := sheet.column(*names)) and column not in roles.values():
            roles.setdefault(role, column)
    if "language" in roles and not all(
        _LANGUAGE.fullmatch(row[roles["language"]]) for row in _sample(sheet)
    ):
        del roles["language"]  # "English" or "Python" describes a row, and names no model
    return sheet_fields(sheet, roles, columns)


def _sample(sheet: Sheet) -> list[dict[str, str]]:
    return [row for _, row in islice(sheet.records(), SAMPLE_ROWS) if isinstance(row, dict)]


def _text_column(sheet: Sheet, name: str, listed: str, taken: set[str]) -> str:
    """The column called text; or the one with a usual name; or the only one with prose in it."""
    if column := sheet.column("text"):
        return column
    rows = _sample(sheet)
    named = [column for wanted in USUAL_NAMES["text"] if (column := sheet.column(wanted))]
    prose = [c for c in sheet.names if c not in taken and _is_prose([row[c] for row in rows])]
    if len(prose) > 1:
        prose = [column for column in prose if column != sheet.column(*USUAL_NAMES["title"])]
    found = named or prose
    if not found:
        message = f"{name} has no column of text. {listed} Give one as "
        raise InputError("no_text_column", message, Option("text_column"), ".")
    if len(found) > 1:
        choices = " or ".join(repr(column[:40]) for column in found)
        message = f"In {name} the text may be in {choices}. Give one as "
        raise InputError("ambiguous_column", message, Option("text_column"), ".")
    if not named and _is_prose(found):
        raise InputError(
            "ambiguous_column",
            f"The first row of {name} reads like data, not column names. "
            "Add a header row, or give the column's name as ",
            Option("text_column"),
            ".",
        )
    return found[0]


def _is_prose(cells: list[str]) -> bool:
    """Whether cells are mostly long, and hold words rather than codes or addresses."""
    filled = [cell for cell in cells if cell]
    worded = sum(
        len(cell.encode(errors="replace")) >= MIN_PROSE_CHARACTERS
        and (cell.count(" ") >= 3 or not cell.isascii())
        for cell in filled
    )
    return 3 * worded > len(filled)
