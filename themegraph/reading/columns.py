"""Which columns of a table hold its texts, ids, titles and dates."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from themegraph.errors import InputError, Option, Part
from themegraph.model.tables import NO_COLUMN, Columns
from themegraph.reading.dates import SERIAL, looks_like_date
from themegraph.reading.sheets import column_named

USUAL_NAMES = {
    "text": ["text", "full text", "content", "body", "transcript", "abstract"],
    "id": ["id", "document id", "doc id"],
    "title": ["title", "headline"],
    "date": ["date", "published", "publication date", "created at", "created", "timestamp", "year"],
    "language": ["language", "lang"],
}
MIN_PROSE_CHARACTERS = 30

_ANSWER_NAME = re.compile(r"(?i)(?:comment|review|answer|response|feedback|message|note)s?$|\?$")
"""The name of a column whose texts may all be too short to pass for prose."""
_DATE_NAME = re.compile(r"(?i)dat[eau]|time|zeit|fecha|start|submit|creat|sent|post|record")
_PLAIN_DATE_NAME = re.compile(r"Date|(?i:(?<![a-z])date(?![a-z])|datum|fecha|timestamp)")
"""Only such a name makes 45365 a date, where "postcode" or "response time" would not."""
_BIRTH_NAME = re.compile(r"(?i)birth|born|\bdob\b|geburt|naissance|nacimiento|nascimento")
"""A respondent's date of birth is not the date of the answer."""
_LANGUAGE = re.compile(r"(?:[A-Za-z]{2}(?:[-_]\w+)*)?")

Sample = Sequence[Mapping[str, str]]
"""A table's first rows, each with a cell for every column."""


@dataclass(frozen=True)
class Roles:
    """What a table's columns are used for. Any other column is metadata."""

    texts: list[str]
    others: dict[str, str]
    """The column of the "id", the "title", the "date" and the "language", where there is one."""
    date_is_guess: bool
    """Whether the dates were known by their cells. They then stay in the metadata as well."""
    unused_prose: list[str]
    unread_dates: str | None
    """A column that is named as dates are, and holds none that can be read."""

    def described(self) -> Iterator[Part]:
        """Say which columns were chosen."""
        others = (f", the {role} in {_quoted(column)}" for role, column in self.others.items())
        yield f"The text is in {' and '.join(map(_quoted, self.texts))}{''.join(others)}."
        if self.unread_dates:
            yield f" No date can be read in {_quoted(self.unread_dates)}: write them as YYYY-MM-DD."
        if self.unused_prose:
            columns = " and ".join(map(_quoted, self.unused_prose))
            yield f" The prose in {columns} is kept as metadata. To analyse it too, give "
            yield from (Option("all_text_columns"), ".")


def roles_of(names: list[str], rows: Sample, table: str, columns: Columns) -> Roles:
    """Take the columns that were chosen, and find the others by their names and their cells."""
    declined = set() if NO_COLUMN in names else columns.declined
    others = {
        role: _chosen(role, wanted, names, table)
        for role, wanted in columns.chosen.items()
        if role not in declined
    }
    free = [name for name in names if name not in others.values()]
    texts = [_chosen("text", wanted, names, table) for wanted in columns.text_column]
    texts = list(dict.fromkeys(texts)) or text_columns(free, rows, table, columns.all_text_columns)
    for role in ("id", "title", "date", "language"):
        column = None if role in declined else column_named(free, *USUAL_NAMES[role])
        if column and column not in texts and _suits(role, _cells(rows, column)):
            others.setdefault(role, column)
    free = [name for name in free if name not in (*texts, *others.values())]
    is_settled = "date" in others or "date" in declined
    guess = None if is_settled else _date_column(free, rows)
    unused_prose = [] if columns.text_column else _prose_columns(free, rows)
    others |= {"date": guess} if guess else {}
    unread_dates = None if is_settled or guess else column_named(free, *USUAL_NAMES["date"])
    return Roles(texts, others, bool(guess), unused_prose, unread_dates)


def text_columns(names: list[str], rows: Sample, table: str, several: bool = False) -> list[str]:
    """Find the column called text, or the one with a usual name, or the only one with prose.

    With `several`, find all of those. Without, a choice among them is an error.
    """
    if not several and (column := column_named(names, "text")):
        return [column]
    named = [column for wanted in USUAL_NAMES["text"] if (column := column_named(names, wanted))]
    prose = _prose_columns(names, rows)
    answers = [name for name in names if _ANSWER_NAME.search(name) and _is_free(_cells(rows, name))]
    if several:
        found = [name for name in names if name in (*named, *prose, *answers)]
    else:
        found = named or prose or answers
    if not found:
        message = f"{table} has no column of text. {_listed(names)} Give one as "
        raise InputError("no_text_column", message, Option("text_column"), ".")
    if not named and _is_data(names, rows, found):
        raise InputError(
            "ambiguous_column",
            f"The first row of {table} reads like data, not column names. "
            "Add a header row, or give the column's name as ",
            Option("text_column"),
            ".",
        )
    if len(found) > 1 and not several:
        choices = " or ".join(map(_quoted, found))
        raise InputError(
            "ambiguous_column",
            f"In {table} the text may be in {choices}. Give one or more as ",
            Option("text_column"),
            ", or make a document of each with ",
            Option("all_text_columns"),
            ".",
        )
    return found


def _chosen(role: str, wanted: str, names: list[str], table: str) -> str:
    if not (column := column_named(names, wanted)):
        message = f"{table} has no column {wanted!r}. {_listed(names)} Give one as "
        raise InputError("unknown_column", message, Option(f"{role}_column"), ".")
    return column


def _suits(role: str, cells: list[str]) -> bool:
    """A column may only share a usual name, as a "language" of "Python" or a "year" of "9" do."""
    if role == "language":
        return all(map(_LANGUAGE.fullmatch, cells))
    return role != "date" or not cells or any(map(looks_like_date, cells))


def _date_column(names: list[str], rows: Sample) -> str | None:
    """The first column of dates, taking those whose names say so before the rest."""
    for name in sorted(names, key=lambda name: not _DATE_NAME.search(name)):
        cells = [cell for cell in _cells(rows, name) if re.search(r"\d", cell)][:20]
        # Without the name's support, "2024", "20240301" and "1.2.10" may be any numbers.
        form = r"\d{8}|.*\d\D.*" if _DATE_NAME.search(name) else r"(?=.*\d{4}).*\d\D+\d.*"
        dates = [cell for cell in cells if re.fullmatch(form, cell) and looks_like_date(cell)]
        dates = [cell for cell in dates if not SERIAL.fullmatch(cell)]
        dates += filter(SERIAL.fullmatch, cells) if _PLAIN_DATE_NAME.search(name) else ()
        if 2 * len(dates) > len(cells) and not _BIRTH_NAME.search(name):
            return name
    return None


def _prose_columns(names: list[str], rows: Sample) -> list[str]:
    """Titles, and the options of a closed question, count only if no other column has prose."""
    prose = [name for name in names if _is_prose(_cells(rows, name))]
    title = column_named(names, *USUAL_NAMES["title"])
    return [name for name in prose if name != title and _is_free(_cells(rows, name))] or prose


def _is_prose(cells: list[str]) -> bool:
    """Whether cells are mostly long, and hold words rather than codes, dates or addresses."""
    worded = sum(
        len(cell.encode(errors="replace")) >= MIN_PROSE_CHARACTERS
        and (cell.count(" ") >= 3 or not cell.isascii())
        and 2 * sum(map(str.isalpha, cell[:200])) > len(cell[:200])
        for cell in cells
    )
    return 3 * worded > len(cells)


def _is_free(cells: list[str]) -> bool:
    """Whether cells were written freely, in several words, rather than picked from a list."""
    return 3 * len({cell for cell in cells if " " in cell or not cell.isascii()}) > len(cells)


def _is_data(names: list[str], rows: Sample, texts: list[str]) -> bool:
    """Whether the header is the first row of data. A survey's header is prose too, but it asks a
    question, or has a word above a column of numbers."""
    if not _is_prose(texts) or any(name.endswith(("?", ":", "？")) for name in texts):
        return False
    return not any(
        not re.search(r"\d", name)
        and (cells := _cells(rows, name))
        and all(c[0].isdigit() for c in cells)
        for name in names
    )


def _cells(rows: Sample, column: str) -> list[str]:
    return [row[column] for row in rows if row[column]]


def _listed(names: list[str]) -> str:
    return f"Its columns are: {', '.join(map(_quoted, names[:30])) or 'none'}."


def _quoted(column: str) -> str:
    return repr(column if len(column) <= 200 else f"{column[:200]}…")
