"""Trends as a line chart, worked out for SVG."""

import math
from typing import NamedTuple

from themegraph.model.questions.trends import Series, Trends

WIDTH, HEIGHT = 1100, 380
LEFT, RIGHT, TOP, BOTTOM = 56, WIDTH - 44, 14, HEIGHT - 32
MAX_PERIOD_LABELS = 10
MAX_LEVELS = 5


class ChartLine(NamedTuple):
    series: Series
    hue: int
    points: list[tuple[float, float, str]]
    """Each with its x and y, and what it stands for."""


class Chart(NamedTuple):
    trends: Trends
    lines: list[ChartLine]
    periods: list[tuple[float, str]]
    """The labels along the bottom, each with its x."""
    levels: list[tuple[float, str]]
    """The labels up the side, each with its y."""
    size: tuple[int, int] = (WIDTH, HEIGHT)
    sides: tuple[int, int] = (LEFT, RIGHT)


def line_chart(trends: Trends, as_shares: bool) -> Chart:
    """As shares, a period with no documents has no point: nothing is known of it."""
    periods, unit = trends.periods, "%" if as_shares else ""
    values = [
        {
            place: 100 * count / total if as_shares else count
            for place, (count, total) in enumerate(zip(s.documents, trends.documents, strict=True))
            if total or not as_shares
        }
        for s in trends.series
    ]
    highest = max([1, *(value for by_period in values for value in by_period.values())])
    step = _round_step(highest / MAX_LEVELS)
    ceiling = step * math.ceil(highest / step)

    def x(place: int) -> float:
        along = place / (len(periods) - 1) if len(periods) > 1 else 0.5
        return round(LEFT + along * (RIGHT - LEFT), 1)

    def y(value: float) -> float:
        return round(BOTTOM - value / ceiling * (BOTTOM - TOP), 1)

    lines = [
        ChartLine(
            s, hue, [(x(at), y(n), f"{periods[at]}: {n:,.0f}{unit}") for at, n in own.items()]
        )
        for hue, (s, own) in enumerate(zip(trends.series, values, strict=True))
    ]
    labelled = range(0, len(periods), math.ceil(len(periods) / MAX_PERIOD_LABELS) or 1)
    return Chart(
        trends,
        lines,
        [(x(place), periods[place]) for place in labelled],
        [(y(level), f"{level:,}{unit}") for level in range(0, ceiling + 1, step)],
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20... that is large enough."""
    power: int = 10 ** max(math.floor(math.log10(least)), 0)
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
