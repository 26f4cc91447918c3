"""Sheets, workbooks and JSON files: a document a row."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, islice
from typing import BinaryIO

from themegraph.errors import InputError
from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.tables import Columns
from themegraph.reading.archives import OLE_OPENING, ZIP_OPENING
from themegraph.reading.columns import USUAL_NAMES, roles_of
from themegraph.reading.entries import Note, Rejected, TableFile, TableRow
from themegraph.reading.formats import SHEET_SUFFIXES
from themegraph.reading.records import Record, json_array, json_lines
from themegraph.reading.refusals import suffix_of, unknown_format
from themegraph.reading.rows import Grid
from themegraph.reading.sheets import (
    SAMPLE_ROWS,
    Sheet,
    column_named,
    sheet_in,
    sheet_of,
    text_stream,
)

JSON_ARRAY = re.compile(rb'\s*\[\s*\{\s*"')
"""How an array of objects opens."""

_NO_DOCUMENTS = ("no_text_column", "unknown_column")
"""A sheet that is refused for one of these holds figures or notes, beside the workbook's table."""


def read_table(stream: BinaryIO, name: str, columns: Columns) -> TableFile:
    """Open a table. A row without an id gets `name#row`, counted from 1."""
    is_json = suffix_of(name) not in SHEET_SUFFIXES
    entries = entries_of(grids_in(stream, name, columns), name, columns)
    return TableFile(name, entries, ids_replace=is_json)


def entries_of(
    grids: Iterable[Grid | Note], name: str, columns: Columns
) -> Iterator[TableRow | Rejected | Note]:
    """Yield the rows of those grids that have texts. A fault of the whole table ends them."""
    numbers = count(1)
    try:
        for grid in _with_texts(grids, columns):
            yield from grid.entries(name, numbers) if isinstance(grid, Grid) else [grid]
        if next(numbers) == 1:
            raise InputError("empty_text", f"{name} has no rows.")
    except InputError as error:
        yield Rejected(name, error)


def grids_in(stream: BinaryIO, name: str, columns: Columns) -> Iterator[Grid | Note]:
    """Yield a file's sheets, whose columns have no roles yet.

    What a file opens with outweighs its name: many a download's .xls is only TSV.
    """
    opening = stream.read(64)
    stream.seek(0)
    if opening.startswith((ZIP_OPENING, OLE_OPENING)):
        yield from _workbook_grids(stream.read(MAX_FILE_BYTES + 1), name, columns)
        return
    if (
        opening.lstrip(b"\xef\xbb\xbf \r\n")
        .lower()
        .startswith((b"<?xml", b"<html", b"<!d", b"<table"))
    ):
        raise unknown_format(name)
    text = text_stream(stream, name)
    if suffix_of(name) in SHEET_SUFFIXES:
        sheet = sheet_of(text, _expected(columns))
        if sheet.header:
            yield _sheet_grid(sheet, name, columns)
        return
    is_whole = suffix_of(name) == ".json" or JSON_ARRAY.match(opening)
    array = json_array(text, name) if is_whole else None
    yield _json_grid(lambda: json_lines(text) if array is None else array, name, columns)


def with_roles(grid: Grid, columns: Columns) -> Grid:
    """Find what a grid's columns hold. JSON with a `text` is left as it is, unless told."""
    sample = [cells for _, cells in sample_of(grid)]
    is_chosen = columns.text_column or columns.all_text_columns or columns.chosen
    if grid.is_json and not (sample and (is_chosen or "text" not in grid.columns)):
        return grid
    return replace(grid, roles=roles_of(grid.columns, sample, grid.name, columns))


def sample_of(grid: Grid) -> list[tuple[int, dict[str, str]]]:
    """Return the first rows that can be read: each one's line, and a cell for every column."""
    return [
        (line, {column: _as_cell(row.get(column)) for column in grid.columns})
        for line, row in islice(grid.records(), SAMPLE_ROWS)
        if isinstance(row, Mapping)
    ]


def _with_texts(grids: Iterable[Grid | Note], columns: Columns) -> Iterator[Grid | Note]:
    """A workbook's sheet that has no texts is passed over, unless no other has any."""
    usable, errors = [], []
    for grid in grids:
        if isinstance(grid, Note):
            yield grid
            continue
        try:
            usable.append(with_roles(grid, columns))
        except InputError as error:
            errors.append((grid.tab, error))
    if errors and not usable:
        raise min((error for _, error in errors), key=lambda error: error.code in _NO_DOCUMENTS)
    yield from usable
    for tab, problem in errors:
        if problem.code not in _NO_DOCUMENTS:
            raise problem
        yield Note((f"The sheet {tab!r} is not read. ", *problem.parts))


def _expected(columns: Columns) -> set[str]:
    return set(columns.text_column) or {*USUAL_NAMES["text"], "id"}


def _sheet_grid(sheet: Sheet, name: str, columns: Columns, tab: str | None = None) -> Grid:
    return Grid(
        f"{name}[{tab}]" if tab else name,
        sheet.records,
        sheet.names,
        columns.date_order,
        row_of=sheet.row_of,
        subheader_lines=sheet.subheader_lines,
        tab=tab,
    )


def _workbook_grids(data: bytes, name: str, columns: Columns) -> Iterator[Grid | Note]:
    """Every sheet in view. Where there are several, a row says which is its own."""
    from themegraph.reading.workbooks import worksheets

    tabs = [tab for tab in worksheets(data, name) if tab.rows]
    if columns.sheet:
        chosen = column_named([tab.name for tab in tabs], columns.sheet)
        if not chosen:
            listed = ", ".join(repr(tab.name) for tab in tabs[:30])
            message = f"{name} has no sheet {columns.sheet!r} with rows. Its sheets are: {listed}."
            raise InputError("unknown_sheet", message)
    for tab in tabs:
        if columns.sheet and tab.name != chosen:
            continue
        if tab.hidden and not columns.sheet:
            yield Note((f"{name}: The sheet {tab.name!r} is hidden, and is not read.",))
            continue
        sheet = sheet_in(tab.rows, _expected(columns))
        yield _sheet_grid(sheet, name, columns, tab.name if len(tabs) > 1 else None)


def _json_grid(records: Callable[[], Iterable[Record]], name: str, columns: Columns) -> Grid:
    sample = [row for _, row in islice(records(), SAMPLE_ROWS) if isinstance(row, Mapping)]
    names = list(dict.fromkeys(field for row in sample for field in row))
    return Grid(name, records, names, columns.date_order, is_json=True)


def _as_cell(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""
