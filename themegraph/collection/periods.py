"""Dates as runs of days, and the periods that they fall in."""

import datetime
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.errors import LimitError
from themegraph.model.questions.trends import Interval

NO_PERIOD = -1
MAX_PERIODS = 20_000
PLEASANT_PERIODS = 60  # what a chart has room for
PLEASANT_YEARS = 200
DOCUMENTS_A_WEEK = 5  # with fewer, weeks would show only noise
_EPOCH = 1970
_EPOCH_WEEKDAY = 3  # 1 January 1970 was a Thursday


class Days(NamedTuple):
    """The first and last day, from 1970, that each date covers: "2024" covers 366."""

    first: Ints
    last: Ints
    dated: Bools

    def among(self, chosen: Bools) -> "Days":
        """Keep the dates of these documents, and make the others undated."""
        return self._replace(dated=self.dated & chosen)


class Periods(NamedTuple):
    """Consecutive periods, and the documents' places among them."""

    interval: Interval
    names: list[str]
    of_document: Ints
    """NO_PERIOD for a document whose date does not lie within one."""

    def totals(self, documents: Ints, weights: Ints | None = None) -> Ints:
        """Count these documents, or add up their weights, by period."""
        counts = np.bincount(self.of_document[documents] + 1, weights, len(self.names) + 1)
        return counts[1:].astype(np.intp)


def days_of(dates: Sequence[str | None]) -> Days:
    """Turn ISO years, months and days into runs of days."""
    bounds = {date: _bounds(date) for date in set(dates) if date}
    rows = np.array([bounds[date] if date else (0, 0) for date in dates], np.intp).reshape(-1, 2)
    return Days(rows[:, 0], rows[:, 1], np.array([bool(date) for date in dates], bool))


def within(days: Days, since: str | None, until: str | None) -> Bools:
    """Tell which dates lie wholly in a range. "2024" is on neither side of a split of 2024."""
    inside = days.dated.copy()
    if since:
        inside &= days.first >= _bounds(since)[0]
    if until:
        inside &= days.last <= _bounds(until)[1]
    return inside


def periods_of(days: Days, interval: Interval | None) -> Periods:
    """Return the periods from the first date to the last, the empty ones too."""
    interval = interval or _suitable(days)
    number_of, name_of = _INTERVALS[interval]
    number = number_of(days.first)
    placed = days.dated & (number == number_of(days.last))
    if not placed.any():
        return Periods(interval, [], np.full(len(placed), NO_PERIOD))
    earliest, latest = int(number[placed].min()), int(number[placed].max())
    if latest - earliest >= MAX_PERIODS:
        raise LimitError(
            "too_many_periods",
            f"That is more than {MAX_PERIODS:,} periods. Choose a longer interval or fewer dates.",
        )
    names = [name_of(own) for own in range(earliest, latest + 1)]
    return Periods(interval, names, np.where(placed, number - earliest, NO_PERIOD))


def calendar_periods(days: Days) -> Periods:
    """Return months if they suit the dates, and years otherwise. Their names are dates."""
    return periods_of(days, "year" if _suitable(days) in ("year", "decade") else "month")


def part_of_period(name: str, since: str | None, until: str | None) -> tuple[str, str]:
    """Return the `since` and `until` that choose what a range of dates holds of a named period."""
    if name.endswith("s"):
        first, last = name[:4], f"{name[:3]}9"
    elif "Q" in name:
        first, last = (f"{name[:4]}-{3 * int(name[-1]) - back:02}" for back in (2, 0))
    elif "W" in name:
        first, last = (str(datetime.date.fromisoformat(f"{name}-{day}")) for day in (1, 7))
    else:
        first = last = name
    return (
        max(first, since or first, key=lambda date: _bounds(date)[0]),
        min(last, until or last, key=lambda date: _bounds(date)[1]),
    )


def day_before(date: str) -> str:
    """Return the last day before a year, a month or a day."""
    return str(np.datetime64(max(_bounds(date)[0] - 1, _bounds("0001")[0]), "D"))


def day_after(date: str) -> str:
    """Return the first day after a year, a month or a day."""
    return str(np.datetime64(min(_bounds(date)[1] + 1, _bounds("9999")[1]), "D"))


def _bounds(date: str) -> tuple[int, int]:
    """A day that its month lacks, such as 31 February, lies just past that month's end."""
    period = np.datetime64(date[:7])
    first, end = (int(edge.astype("M8[D]").astype(int)) for edge in (period, period + 1))
    if len(date) <= 7:
        return first, end - 1
    day = first + int(date[8:]) - 1
    return min(day, end), min(day, end - 1)


def _suitable(days: Days) -> Interval:
    """The finest periods that every date can be placed in, and that a chart has room for."""
    first, last = days.first[days.dated], days.last[days.dated]

    def count(interval: Interval) -> float:
        number_of = _INTERVALS[interval][0]
        number = number_of(first)
        fits = len(first) and np.array_equal(number, number_of(last))
        return int(np.ptp(number)) + 1 if fits else np.inf

    if count("day") <= PLEASANT_PERIODS:
        return "day"
    if count("week") <= min(PLEASANT_PERIODS / 2, len(first) / DOCUMENTS_A_WEEK):
        return "week"
    if count("month") <= PLEASANT_PERIODS:
        return "month"
    return "decade" if PLEASANT_YEARS < count("year") < np.inf else "year"


def _months(day: Ints) -> Ints:
    if len(day) and np.ptp(day) + 1 < len(day):  # so that each day is converted only once
        return np.asarray(_months(np.arange(day.min(), day.max() + 1))[day - day.min()])
    return day.astype("M8[D]").astype("M8[M]").astype(np.intp)


def _week_name(week: int) -> str:
    """ISO 8601: a week starts on Monday, and belongs to the year of its Thursday."""
    year, number, _ = np.datetime64(7 * week, "D").item().isocalendar()
    return f"{year:04}-W{number:02}"


# How to number a day's period, and how to name the period of a number.
_INTERVALS: dict[Interval, tuple[Callable[[Ints], Ints], Callable[[int], str]]] = {
    "day": (lambda day: day, lambda n: str(np.datetime64(n, "D"))),
    "week": (lambda day: (day + _EPOCH_WEEKDAY) // 7, _week_name),
    "month": (_months, lambda n: str(np.datetime64(n, "M"))),
    "quarter": (lambda day: _months(day) // 3, lambda n: f"{_EPOCH + n // 4:04}-Q{n % 4 + 1}"),
    "year": (lambda day: _months(day) // 12, lambda n: f"{_EPOCH + n:04}"),
    "decade": (lambda day: _months(day) // 120, lambda n: f"{_EPOCH + 10 * n:04}s"),
}
