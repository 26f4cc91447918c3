"""Sheets as people save them: CSV with any separator, and titles or gaps around the table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import count, islice
from typing import BinaryIO, TextIO

from themegraph.errors import InputError
from themegraph.model.document import MAX_CHARACTERS, MAX_FILE_BYTES
from themegraph.reading.refusals import unknown_format

SAMPLE_ROWS = 200
MAX_NAME_CHARACTERS = 400
"""A longer cell is data, whatever it says."""
MAX_SUBHEADERS = 2
"""Survey tools put a question's wording, and then its code, under its name."""

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*')
_TOOLS_OWN_CELL = re.compile(r'\{["\']ImportId["\']:.*\}|Open-Ended Response')
"""What Qualtrics and SurveyMonkey write under a column's name."""

Line = tuple[int, list[str] | InputError]
"""A row's first line, and its cells or what is wrong with them."""


@dataclass(frozen=True)
class Sheet:
    """A table with a header."""

    lines: Callable[[], Iterable[Line]]
    """Yields every row that is not blank, from the first, each time that it is called."""
    header: list[str]
    header_line: int
    separator: str = ""
    row_of: Mapping[int, int] = field(default_factory=dict)
    """By a line that has been read: its row in a spreadsheet, if line breaks in cells part them."""

    def records(self) -> Iterator[tuple[int, dict[str, str] | InputError]]:
        """Yield each row under the header: its line, and its cells by column."""
        names, last_header_line = self.names, max([self.header_line, *self.subheader_lines])
        for line, cells in self.lines():
            if line <= last_header_line or cells == self.header:
                continue
            if isinstance(cells, InputError):
                yield line, cells
            elif any(cells[len(names) :]):
                problem = f"The row has {len(cells)} cells, and the header {len(names)}."
                mend = f"Put quotes around a cell that has {self.separator!r} in it."
                yield line, InputError("invalid_row", f"{problem} {mend}")
            else:
                yield line, dict(zip(names, cells + [""] * len(names), strict=False))

    @cached_property
    def names(self) -> list[str]:
        """The header, with a distinct name for every column."""
        seen: Counter[str] = Counter()
        names = []
        for place, name in enumerate(self.header, 1):
            seen[name] += 1
            names.append(name if name and seen[name] == 1 else f"{name or 'column'} {place}")
        return names

    @cached_property
    def subheader_lines(self) -> list[int]:
        """The lines under the header that describe the columns, as survey tools write them."""
        below = ((line, cells) for line, cells in self.lines() if line > self.header_line)
        rows = [(n, cells) for n, cells in islice(below, SAMPLE_ROWS) if isinstance(cells, list)]
        for depth in range(min(MAX_SUBHEADERS, len(rows)), 0, -1):
            cells, later = rows[depth - 1][1], [cells for _, cells in rows[depth:]]
            is_tools_own = any(map(_TOOLS_OWN_CELL.fullmatch, cells))
            if is_tools_own or (depth == 1 and self._is_restated(cells, later)):
                return [line for line, _ in rows[:depth]]
        return []

    def column(self, *wanted: str) -> str | None:
        """Return the first of these columns that there is."""
        return column_named(self.names, *wanted)

    def _is_restated(self, cells: list[str], later: list[list[str]]) -> bool:
        """Whether a row repeats the name of a column that otherwise holds ids, numbers or dates."""
        for place, (name, cell) in enumerate(zip(self.header, cells, strict=False)):
            if name and not re.search(r"\d", name) and key_of(name) == key_of(cell):
                values = [row[place] for row in later if place < len(row) and row[place]]
                if 2 * sum(bool(re.search(r"\d", value)) for value in values) > len(values):
                    return True
        return False


def column_named(names: Sequence[str], *wanted: str) -> str | None:
    """Return the first wanted name that there is, whatever its case, spaces or underscores."""
    by_key = {key_of(name): name for name in reversed(names)}
    found = (name if name in names else by_key.get(key_of(name)) for name in wanted)
    return next(filter(None, found), None)


def key_of(name: str) -> str:
    """Return what is left of a name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def text_stream(binary: BinaryIO, name: str) -> TextIO:
    """Decode a table. A bad byte spoils only its own row, which `Document` then refuses."""
    from themegraph.reading.decoding import encoding_of

    try:
        encoding = encoding_of(binary.read(MAX_FILE_BYTES), name)
    except InputError:
        raise unknown_format(name) from None
    binary.seek(0)
    errors = "replace" if encoding.lower().startswith(("utf-16", "utf-32")) else "surrogateescape"
    return io.TextIOWrapper(binary, encoding, errors, newline=None)


def sheet_of(stream: TextIO, expected: set[str]) -> Sheet:
    """Find the table in a CSV file. A row with an `expected` name is likeliest to be its header."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    declared = _SEPARATOR_LINE.fullmatch(stream.readline(20))
    dialects = [(separator, True) for separator in (declared[1] if declared else _SEPARATORS)]
    # Programs write TSV with no quoting, so that a quote mark there is only a quote mark.
    fits = []
    for separator, quoted in [*dialects, ("\t", False)]:
        row_of: dict[int, int] = {}
        first_row = 0 if declared else 1  # A spreadsheet does not show the line "sep=".
        lines = partial(_csv_lines, stream, separator, quoted, first_row, row_of)
        fit, sheet = _fit(lines, expected, separator)
        fits.append((fit, replace(sheet, row_of=row_of)))
    return max(fits, key=lambda fit: fit[0])[1]


def sheet_in(rows: Sequence[Line], expected: set[str]) -> Sheet:
    """Find the table among the rows of a workbook's sheet, as `sheet_of` does in a CSV file."""
    return _fit(lambda: rows, expected, "")[1]


def _csv_lines(
    stream: TextIO, separator: str, quoted: bool, first_row: int, row_of: dict[int, int]
) -> Iterator[Line]:
    stream.seek(0)
    reader = csv.reader(
        stream,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    for row in count(first_row):
        line = reader.line_num + 1
        if line != row:
            row_of[line] = row
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error as error:
            problem = f"Lines {line} to {reader.line_num} are not valid CSV ({error})."
            mend = "Close each quoted cell, and double the quotes inside it."
            yield line, InputError("invalid_row", f"{problem} {mend}")
        else:
            if any(cells):
                yield line, cells


def _fit(
    lines: Callable[[], Iterable[Line]], expected: set[str], separator: str
) -> tuple[tuple[float, ...], Sheet]:
    """How well one way of splitting explains the first rows, and the table that it makes."""
    sample = list(islice(lines(), SAMPLE_ROWS))
    rows = [(line, cells) for line, cells in sample if isinstance(cells, list)]
    if not rows:
        return (-1,), Sheet(lines, [], 0)
    keys = set(map(key_of, expected))
    widths = Counter(len(cells) for _, cells in rows)
    width = max(widths, key=lambda width: (widths[width], width))
    # A sheet may have empty columns to either side, and a header may leave many of its own blank.
    fullest = max(sum(map(bool, cells[:width])) for _, cells in rows[:20])

    def likeness(cells: list[str]) -> tuple[bool, bool, bool]:
        named = not keys.isdisjoint(key_of(c) for c in cells if len(c) <= MAX_NAME_CHARACTERS)
        filled = sum(map(bool, cells))
        spans = 2 * filled > fullest or filled > 3
        return named and spans, spans and len(cells) >= width, named

    line, header = max(rows[:20], key=lambda row: likeness(row[1]))
    even = sum(len(cells) == len(header) for _, cells in rows) / len(sample)
    fit = (any(likeness(header)[::2]), len(header) > 1, even)
    return fit, Sheet(lines, header, line, separator)
