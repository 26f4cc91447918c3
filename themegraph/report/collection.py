"""The report on a collection: a first page that tells what it says, and a few that show it."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.facets import Facets
from themegraph.model.questions.terms import RankedTerm
from themegraph.model.questions.topic_statistics import Breakdown
from themegraph.model.questions.topics import Topics
from themegraph.report.groups import HeatCell, HeatMap, heat_map
from themegraph.report.overview import Overview, RankedTopic
from themegraph.report.templating import CLOSING, opening, templates

MAIN_TOPICS = 10  # at most; the first page has those that fit, each with a quote
FIRST_PAGE_LINES, LETTERS_A_LINE = 35, 80  # its room for them, in lines of a quote
LISTED_TOPICS = 40
HEAT_MAPS, HEAT_TOPICS, HEAT_GROUPS = 2, 15, 10  # which fit on a printed page
NAMED = 3  # topics or groups in one sentence of the first page
FEWEST_FOR_A_MEAN = 10  # documents; the lowest of all means would otherwise be a tiny topic's
QUOTE_LENGTHS = (25, 230)  # characters: enough to say something, and at most two printed lines


class Report(NamedTuple):
    """All that a collection's report shows."""

    name: str
    total: int
    """All the collection's documents."""
    narrowing: str
    """The filter in words, or an empty text."""
    facets: Facets
    topics: Topics
    overview: Overview
    breakdowns: Sequence[Breakdown]
    quotes: Mapping[int, Sequence[Citation]]
    """By the id of each main topic: typical passages to choose from."""
    summary: Sequence[Hit]
    keyphrases: Sequence[RankedTerm]


def report_file(report: Report) -> str:
    """Return the report as a page that needs no other file."""
    rows = [row for row in report.overview.rows if row.passages]
    compared = [own for own in report.breakdowns if len(own.groups) > 1][:HEAT_MAPS]
    heat_maps = [heat_map(own, HEAT_GROUPS, HEAT_TOPICS) for own in compared]
    rated = [row for row in rows if row.mean is not None and row.documents >= FEWEST_FOR_A_MEAN]
    main = _first_page(rows, report.quotes)
    content = templates.get_template("collection.html").render(
        report=report,
        main=main,
        others=rows[len(main) : LISTED_TOPICS],
        unlisted=rows[LISTED_TOPICS:],
        rising=_changing(rows, "rising"),
        falling=_changing(rows, "falling"),
        rated=sorted(rated, key=lambda row: row.mean or 0),
        heat_maps=[own for own in heat_maps if own is heat_maps[0] or _standing_out(own)],
        standing_out=_standing_out(heat_maps[0]) if heat_maps else [],
        named=NAMED,
        longest_quote=QUOTE_LENGTHS[1],
    )
    return opening(report.name) + content + CLOSING


def _first_page(
    rows: Sequence[RankedTopic], quotes: Mapping[int, Sequence[Citation]]
) -> list[tuple[RankedTopic, Citation | None]]:
    """The largest topics with their quotes, as many as a printed page holds."""
    quoted = [(row, _best_quote(quotes[row.topic.id])) for row in rows[:MAIN_TOPICS]]
    letters = [min(len(quote.text), QUOTE_LENGTHS[1]) if quote else 0 for _, quote in quoted]
    lines = accumulate(3 + own // LETTERS_A_LINE for own in letters)
    return [own for own, used in zip(quoted, lines, strict=True) if used <= FIRST_PAGE_LINES]


def _best_quote(quotes: Sequence[Citation]) -> Citation | None:
    """The most typical one that has two of its topic's words and a fit length, or the nearest."""
    shortest, longest = QUOTE_LENGTHS

    def misfit(quote: Citation) -> tuple[int, int]:
        length = len(quote.text)
        return max(2 - len(quote.matches), 0), max(shortest - length, length - longest, 0)

    return min(quotes, key=misfit, default=None)


def _changing(rows: Sequence[RankedTopic], direction: str) -> list[RankedTopic]:
    """The topics that surely go one way, the largest change first."""
    changes = [
        (row, row.change) for row in rows if row.change and row.change.direction == direction
    ]
    return [row for row, _ in sorted(changes, key=lambda own: -abs(own[1].later - own[1].earlier))]


def _standing_out(heat: HeatMap) -> list[HeatCell]:
    """Each group's most over-represented topic, the most marked first."""
    best: dict[str, HeatCell] = {}
    for cell in sorted(heat.cells, key=lambda cell: -cell.excess):
        if cell.difference == "more":
            best.setdefault(cell.group, cell)
    return list(best.values())
