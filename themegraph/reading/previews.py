"""What a person is shown of a table: how it would be read, and its refused rows by cause."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from themegraph.errors import InputError, LimitError
from themegraph.model.jobs import Failure, Message
from themegraph.model.submissions import check_batch_size
from themegraph.model.tables import Columns, RefusedRows, SampleRow, TablePreview
from themegraph.reading.entries import Note, Rejected, TableRow
from themegraph.reading.rows import Grid
from themegraph.reading.tables import entries_of, grids_in, sample_of, with_roles

ROWS_SHOWN = 5
CELL_CHARACTERS = 200

_PARTICULARS = re.compile(r"""'.*'|".*"|\d+""", re.DOTALL)
"""The quoted cells and the numbers, in which the messages of one cause differ."""


def preview(stream: BinaryIO, name: str, columns: Columns) -> TablePreview:
    """Read a table through. A fault that other choices of columns might mend is its `problem`."""
    found = list(grids_in(stream, name, columns))
    grids = [grid for grid in found if isinstance(grid, Grid)]
    if not grids:
        raise InputError("empty_text", f"{name} has no rows.")
    documents, notes, rejected, problem = 0, [], list[Rejected](), None
    try:
        for entry in entries_of(found, name, columns):
            if isinstance(entry, TableRow):
                documents += 1
            elif isinstance(entry, Note):
                notes.append(Message.saying(entry.parts))
            elif entry.row is None:
                problem = Failure.of(entry.error)
            else:
                rejected.append(entry)
            check_batch_size(documents + len(rejected))
    except LimitError as error:
        problem = Failure.of(error)
    shown, chosen = _first_with_texts(grids, columns)
    return TablePreview(
        sheets=[grid.tab for grid in grids if grid.tab],
        columns=[_whole(column) for column in shown.columns],
        rows=[
            SampleRow(row=shown.row_at(line), cells=[_cut(cell) for cell in cells.values()])
            for line, cells in sample_of(shown)[:ROWS_SHOWN]
        ],
        chosen=chosen,
        documents=documents,
        refused=by_cause(rejected),
        notes=notes,
        problem=problem,
    )


def by_cause(rejected: Iterable[Rejected]) -> list[RefusedRows]:
    """Group refused rows by their sheet and by what is wrong with them, in the order met."""
    groups: dict[tuple[str, str], list[Rejected]] = defaultdict(list)
    for entry in rejected:
        source = entry.source if entry.row is None else entry.source.rpartition(":")[0]
        groups[source, _PARTICULARS.sub("", entry.error.message)].append(entry)
    return [
        RefusedRows(
            source=source,
            rows=list(dict.fromkeys(entry.row for entry in entries if entry.row is not None)),
            error=Failure.of(entries[0].error),
            alike=len({entry.error.message for entry in entries}) == 1,
        )
        for (source, _), entries in groups.items()
    ]


def _first_with_texts(grids: list[Grid], columns: Columns) -> tuple[Grid, Columns]:
    for grid in grids:
        with suppress(InputError):
            return grid, _columns_of(with_roles(grid, columns))
    return grids[0], Columns(sheet=grids[0].tab)


def _columns_of(grid: Grid) -> Columns:
    found = grid.roles.others if grid.roles else {field: field for field in grid.columns}
    others = {role: _whole(column) for role, column in found.items()}
    return Columns(
        text_column=[*map(_whole, grid.roles.texts)] if grid.roles else ["text"],
        id_column=others.get("id"),
        date_column=others.get("date"),
        title_column=others.get("title"),
        sheet=grid.tab,
    )


def _cut(cell: str) -> str:
    return _whole(cell[:CELL_CHARACTERS]) + "…" * (len(cell) > CELL_CHARACTERS)


def _whole(text: str) -> str:
    """A bad byte in a CSV file was read as half a character, which JSON cannot carry."""
    return text.encode(errors="replace").decode()
