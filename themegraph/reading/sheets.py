"""CSV and TSV as spreadsheets save them: any separator, and titles or gaps around the table."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TextIO

from themegraph.errors import InputError
from themegraph.model.document import MAX_CHARACTERS

SAMPLE_ROWS = 200
MAX_NAME_CHARACTERS = 40
"""A first row with longer cells than this may be data, not a header."""

_SEPARATORS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*')

Row = tuple[int, list[str] | InputError]
"""A row's first line, and its cells or what is wrong with them."""


@dataclass(frozen=True)
class SheetDialect:
    separator: str
    quoted: bool = True

    def rows(self, stream: TextIO) -> Iterator[Row]:
        """Every row that is not blank, from the start of the file."""
        stream.seek(0)
        reader = csv.reader(
            stream,
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        while True:
            line = reader.line_num + 1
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


@dataclass(frozen=True)
class Sheet:
    """A table with a header."""

    stream: TextIO
    dialect: SheetDialect
    header: list[str]
    header_line: int

    def records(self) -> Iterator[tuple[int, dict[str, str] | InputError]]:
        """Each row under the header: its line, and its cells by column."""
        names = self.names
        for line, cells in self.dialect.rows(self.stream):
            if line <= self.header_line or cells == self.header:
                continue
            if isinstance(cells, InputError):
                yield line, cells
            elif any(cells[len(names) :]):
                problem = f"The row has {len(cells)} cells, and the header {len(names)}."
                mend = f"Put quotes around a cell that has {self.dialect.separator!r} in it."
                yield line, InputError("invalid_row", f"{problem} {mend}")
            else:
                yield line, dict(zip(names, cells + [""] * len(names), strict=False))

    @property
    def names(self) -> list[str]:
        """The header, with a distinct name for every column."""
        seen: Counter[str] = Counter()
        names = []
        for place, name in enumerate(self.header, 1):
            seen[name] += 1
            names.append(name if name and seen[name] == 1 else f"{name or 'column'} {place}")
        return names

    def column(self, *wanted: str) -> str | None:
        """The first of these columns that there is, whatever its case, spaces or underscores."""
        by_key = {key_of(name): name for name in reversed(self.names)}
        found = (name if name in self.names else by_key.get(key_of(name)) for name in wanted)
        return next(filter(None, found), None)


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def sheet_of(stream: TextIO, expected: set[str]) -> Sheet:
    """The table in a file. A row with one of the `expected` names is likeliest to be its header."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_CHARACTERS))
    declared = _SEPARATOR_LINE.fullmatch(stream.readline(20))
    dialects = [SheetDialect(separator) for separator in (declared[1] if declared else _SEPARATORS)]
    keys = set(map(key_of, expected))
    # Programs write TSV with no quoting, so that a quote mark there is only a quote mark.
    fits = [
        _fit(stream, dialect, keys) for dialect in [*dialects, SheetDialect("\t", quoted=False)]
    ]
    return max(fits, key=lambda fit: fit[0])[1]


def _fit(stream: TextIO, dialect: SheetDialect, keys: set[str]) -> tuple[tuple[float, ...], Sheet]:
    """How well a dialect explains the first rows, and the table that it makes of them."""
    sample = list(islice(dialect.rows(stream), SAMPLE_ROWS))
    rows = [(line, cells) for line, cells in sample if isinstance(cells, list)]
    if not rows:
        return (-1,), Sheet(stream, dialect, [], 0)
    widths = Counter(len(cells) for _, cells in rows)
    width = max(widths, key=lambda width: (widths[width], width))

    def likeness(cells: list[str]) -> tuple[bool, bool, bool]:
        named = not keys.isdisjoint(key_of(c) for c in cells if len(c) <= MAX_NAME_CHARACTERS * 10)
        spans = 2 * sum(map(bool, cells)) > width
        return named and spans, spans and len(cells) >= width, named

    line, header = max(rows[:20], key=lambda row: likeness(row[1]))
    even = sum(len(cells) == len(header) for _, cells in rows) / len(sample)
    return (any(likeness(header)[::2]), len(header) > 1, even), Sheet(stream, dialect, header, line)
