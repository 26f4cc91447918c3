"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from themegraph.errors import InputError, Option
from themegraph.model.document import iso_date
from themegraph.model.tables import DateOrder

_ABSENT = frozenset(["", "-", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "null", "none", "n.d."])
_YEAR_LAST = re.compile(r"(\d{1,2})([./-]) ?(\d{1,2})\2 ?(?:\d{4}|\d\d)\b")
SERIAL = re.compile(r"[1-6]\d{4}(?:[.,]\d+)?")
"""A spreadsheet's count of days, from 1927 to 2091, as a date shows once its format is lost."""
_SERIAL_ZERO = datetime(1899, 12, 30)
_UNSET = re.compile(r"(?:0001|1601|1970|1980)-01-01|2013-12-23T23:15:00|2013-01-27T09:14:16")
"""What clocks start from, and the dates in the templates of libraries that write DOCX and PPTX."""
_UNLIKE_DEFAULTS = datetime(1904, 1, 1), datetime(1908, 3, 3)
"""A part of a date that changes with the parser's default was not in the spelling."""


def date_of(spelling: str, order: DateOrder | None = None) -> str | None:
    """A date in ISO 8601, or None for a blank. One that could be read two ways is refused."""
    spelling = spelling.strip()
    if spelling.casefold() in _ABSENT:
        return None
    with suppress(ValueError):
        return iso_date(spelling)
    if SERIAL.fullmatch(spelling):
        return (_SERIAL_ZERO + timedelta(int(spelling[:5]))).date().isoformat()
    numeric = _YEAR_LAST.match(spelling)
    if numeric:
        order = order or _evident_order(numeric)
        if not order and int(numeric[1]) != int(numeric[3]):
            raise InputError(
                "ambiguous_date",
                f"In the date {spelling!r} either the day or the month may come first. Give ",
                Option("date_order", "dmy"),
                " or ",
                Option("date_order", "mdy"),
                ", or write it as YYYY-MM-DD.",
            )
        if _evident_order(numeric) in (order, None) or numeric[2] == ".":
            return _parsed(spelling, day_first=order == "dmy")
    elif len(spelling) < 80 and not re.fullmatch(r"(?!\d{8}$)\d+(?:[.,]\d+)?", spelling):
        return _parsed(spelling, day_first=False)
    raise _not_a_date(spelling)


def looks_like_date(spelling: str) -> bool:
    """Say whether a cell holds a date, in one order or the other."""
    try:
        return date_of(spelling) is not None
    except InputError as error:
        return error.code == "ambiguous_date"


def stated_date(spelling: str | None) -> str | None:
    """The date in a file's properties. A bad one there is no reason to refuse the file."""
    if spelling and not (_UNSET.match(spelling) or SERIAL.fullmatch(spelling.strip())):
        with suppress(InputError):
            return date_of(spelling)
    return None


def order_of(spellings: Iterable[str]) -> DateOrder | None:
    """The order that a column's dates show, as 31/01/2024 does, if they agree."""
    matches = filter(None, (_YEAR_LAST.match(spelling.strip()) for spelling in spellings))
    orders = {order for match in matches if (order := _evident_order(match))}
    return orders.pop() if len(orders) == 1 else None


def _evident_order(date: re.Match[str]) -> DateOrder | None:
    if int(date[3]) > 12:
        return "mdy"
    return "dmy" if int(date[1]) > 12 or date[2] == "." else None


def _parsed(spelling: str, day_first: bool) -> str:
    from dateutil.parser import parse

    try:
        one, other = (
            parse(spelling, default=default, dayfirst=day_first, ignoretz=True)
            for default in _UNLIKE_DEFAULTS
        )
    except (ValueError, ArithmeticError):
        raise _not_a_date(spelling) from None
    if one.year != other.year:
        raise _not_a_date(spelling)
    length = 4 if one.month != other.month else 7 if one.day != other.day else 10
    return str(one.isoformat()[:length])


def _not_a_date(spelling: str) -> InputError:
    return InputError(
        "invalid_date",
        f"{spelling[:40]!r} cannot be read as a date. Write it as YYYY-MM-DD, or choose another ",
        Option("date_column"),
        ".",
    )
