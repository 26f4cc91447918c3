"""Trends as a line chart, worked out for SVG."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import Literal, NamedTuple

from flask import Response

from themegraph.model.questions.trends import Series, Trends
from themegraph.report.colours import COLOURS, colour
from themegraph_service.pages.downloads import picture, sheet, wants

WIDTH, HEIGHT = 1100, 380
LEFT, RIGHT, TOP, BOTTOM = 56, WIDTH - 44, 14, HEIGHT - 32
MAX_PERIOD_LABELS = 10
MAX_LEVELS = 5
STEADY = 1.25  # periods whose sizes differ by less than this factor can be compared by counts
FEW_DOCUMENTS = 5  # with fewer a period, a share of documents jumps between 0 and 100%

BY_PERIOD = "documents share text_share mentions mentions_per_10k_words".split()
COLUMNS = ["name", "topic", "period", "period_documents", *BY_PERIOD]

Measure = Literal["documents", "share", "rate"]
MEASURES: dict[Measure, str] = {
    "documents": "number of documents",
    "share": "share of documents",
    "rate": "mentions per 10,000 words",
}


class ChartPoint(NamedTuple):
    """One period of a series, drawn."""

    x: float
    y: float
    period: str
    value: str


class ChartLine(NamedTuple):
    """One series, drawn."""

    series: Series
    hue: int
    points: list[ChartPoint]


class Chart(NamedTuple):
    """All that a template needs to draw the trends."""

    trends: Trends
    measure: str
    """What the lines show, in words."""
    lines: list[ChartLine]
    periods: list[tuple[float, str]]
    """The labels along the bottom, each with its x."""
    levels: list[tuple[float, str]]
    """The labels up the side, each with its y."""
    size: tuple[int, int] = (WIDTH, HEIGHT)
    sides: tuple[int, int] = (LEFT, RIGHT)

    @property
    def legend(self) -> list[tuple[str, str]]:
        """Each line's name and colour."""
        return [(line.series.name, colour(line.hue)) for line in self.lines]


def chart_file(chart: Chart) -> Response | None:
    """Send a chart or its figures as a file, if that is what the request is for."""
    if wants("trends.csv"):
        return sheet(COLUMNS, _rows(chart.trends))
    return picture("trends.svg", chart=chart) if wants("trends.svg") else None


def line_chart(trends: Trends, asked: str | None = None) -> Chart:
    """Draw the measure asked for, or a rate if the volume varies.

    As a rate, a period with no documents has no point: nothing is known of it.
    """
    measure = _measure(trends, asked)
    periods, unit = trends.periods, "%" if measure == "share" else ""
    values = [
        {place: value for place, value in enumerate(_values(series, measure)) if value is not None}
        for series in trends.series
    ]
    highest = max((value for own in values for value in own.values()), default=0) or 1
    highest = max(highest, MAX_LEVELS) if measure == "documents" else highest
    step = _round_step(highest / MAX_LEVELS)
    ceiling = step * math.ceil(highest / step)

    def x(place: int) -> float:
        along = place / (len(periods) - 1) if len(periods) > 1 else 0.5
        return round(LEFT + along * (RIGHT - LEFT), 1)

    def y(value: float) -> float:
        return round(BOTTOM - value / ceiling * (BOTTOM - TOP), 1)

    def point(at: int, value: float) -> ChartPoint:
        return ChartPoint(x(at), y(value), periods[at], f"{round(value, 1):,g}{unit}")

    lines = [
        ChartLine(series, hue, [point(*pair) for pair in own.items()])
        for series, hue, own in zip(trends.series, _hues(trends), values, strict=True)
    ]
    by_text = all(series.text_share for series in trends.series)
    labelled = range(0, len(periods), math.ceil(len(periods) / MAX_PERIOD_LABELS) or 1)
    return Chart(
        trends,
        "share of the text" if measure == "share" and by_text else MEASURES[measure],
        lines,
        [(x(place), periods[place]) for place in labelled],
        [(y(n * step), f"{n * step:,g}{unit}") for n in range(round(ceiling / step) + 1)],
    )


def _hues(trends: Trends) -> list[int]:
    """A topic keeps its own colour, and terms take the colours that are left."""
    taken = {colour(series.topic) for series in trends.series}
    free = cycle([own for own in range(len(COLOURS)) if colour(own) not in taken] or [0])
    return [next(free) if series.topic is None else series.topic for series in trends.series]


def _rows(trends: Trends) -> Iterator[dict[str, object]]:
    for series in map(vars, trends.series):
        for at, period in enumerate(trends.periods):
            figures = {name: series[name] and series[name][at] for name in BY_PERIOD}
            yield series | figures | {"period": period, "period_documents": trends.documents[at]}


def _measure(trends: Trends, asked: str | None) -> Measure:
    """Topics have no mentions, so they have no rate of them."""
    all_terms = all(series.mentions is not None for series in trends.series)
    for measure in MEASURES:
        if measure == asked:
            return measure if all_terms or measure != "rate" else "share"
    if any(series.text_share not in (None, series.share) for series in trends.series):
        return "share"  # Long documents touch on most topics, so their count would say little.
    sizes = sorted(filter(None, trends.documents)) or [1]
    if all_terms and sizes[len(sizes) // 2] < FEW_DOCUMENTS:
        return "rate"
    return "share" if sizes[-1] > STEADY * sizes[0] else "documents"


def _values(series: Series, measure: Measure) -> Sequence[float | None]:
    if measure == "share":
        return [part and 100 * part for part in series.text_share or series.share]
    return series.mentions_per_10k_words or [] if measure == "rate" else series.documents


def _round_step(least: float) -> float:
    """The first of ...0.5, 1, 2, 5, 10... that is large enough."""
    power: float = 10 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
