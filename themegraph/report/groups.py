"""Topics by the groups of a metadata key, as a heat map."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools
from themegraph.collection.catalog import Catalog
from themegraph.collection.questions.topic_statistics import MOST_GROUPS, breakdown
from themegraph.collection.steering.view import TopicView
from themegraph.model.questions.topic_statistics import Breakdown, ByKey, TopicByGroup
from themegraph.report.overview import numeric_keys

SHADES = 8
KEYS_COMPARED = 8  # of a survey's many columns, only the most widely given are looked through


class HeatCell(NamedTuple):
    """One topic in one group."""

    topic: TopicByGroup
    group: str
    size: int
    """All the group's documents."""
    documents: int
    share: float
    rest_share: float
    difference: str

    @property
    def excess(self) -> float:
        """How many documents' worth more the group has on the topic than the rest would give it."""
        return (self.share - self.rest_share) * self.size * (self.difference != "usual")


class HeatMap(NamedTuple):
    """A row of cells for each topic, with a cell for each group that is shown."""

    breakdown: Breakdown
    groups: list[tuple[str, int]]
    """Each one's value, and its documents."""
    rows: list[list[HeatCell]]
    highest: float
    """The share that has the deepest shade."""

    @property
    def cells(self) -> Iterator[HeatCell]:
        """All the cells, row by row."""
        return (cell for row in self.rows for cell in row)

    @property
    def groups_left_out(self) -> int:
        """How many smaller groups are not shown."""
        return len(self.breakdown.groups) + self.breakdown.more_groups - len(self.groups)

    def shade(self, share: float) -> int:
        """Return a share's shade, from 0 to SHADES. Only a share of nothing has 0."""
        return math.ceil(SHADES * min(share / self.highest, 1))


def heat_map(
    found: Breakdown,
    groups: int = MOST_GROUPS,
    topics: int | None = None,
    wanted: Callable[[str], bool] = bool,
) -> HeatMap:
    """Lay out so many of the largest topics, by so many of the largest wanted groups."""
    largest = np.argsort(np.negative(found.documents), kind="stable").tolist()
    shown = sorted([at for at in largest if wanted(found.groups[at])][:groups])
    columns = [(found.groups[at], found.documents[at]) for at in shown]
    rows = [
        [
            HeatCell(
                own,
                *column,
                own.documents[at],
                own.share[at],
                own.rest_share[at],
                own.difference[at],
            )
            for at, column in zip(shown, columns, strict=True)
        ]
        for own in sorted(found.topics, key=lambda own: -np.dot(own.share, found.documents))[
            :topics
        ]
    ]
    # One answer is all of a group of one, which would leave every other cell pale.
    usual = np.median(found.documents or [0]) / 4
    highest = max((cell.share for row in rows for cell in row if cell.size >= usual), default=0)
    return HeatMap(found, columns, rows if columns else [], highest or 1)


def grouping_keys(catalog: Catalog) -> list[str]:
    """List the keys whose values are shared, and so make groups, the most widely given first."""
    facets = [
        facet
        for facet in catalog.facets.values()
        if 1 < facet.filled.sum() < facet.members.sum(axis=1) @ facet.filled
    ]
    facets.sort(key=lambda own: (own.filled.sum() > MOST_GROUPS, -own.members.nnz, own.key))
    return [facet.key for facet in facets]


def telling_breakdowns(view: TopicView, chosen: Bools, level: int = 0) -> list[Breakdown]:
    """Break the topics down by each key that makes groups, with the surest differences first.

    Numbers come after the other keys, since their means already tell how topics differ by them.
    """
    keys, numbers = grouping_keys(view.catalog)[:KEYS_COMPARED], numeric_keys(view.catalog)
    found = [breakdown(view, chosen, ByKey.model_construct(key=key, level=level)) for key in keys]

    def order(own: Breakdown) -> tuple[bool, bool, bool, float]:
        excess = sum(abs(cell.excess) for cell in heat_map(own).cells)
        return len(own.groups) < 2, not excess, own.key in numbers, -excess

    return sorted(found, key=order)
