"""The topics of a level side by side, as the workbench lists them and the report tells of them."""

import re
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats
from themegraph.collection.catalog import Catalog
from themegraph.collection.facets import FacetIndex
from themegraph.collection.questions import topics as questions
from themegraph.collection.questions.topic_statistics import breakdown, rising
from themegraph.collection.steering.topic_set import TopicRecord
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.matrices import grouping
from themegraph.errors import InputError, Option
from themegraph.model.questions.topic_statistics import (
    Breakdown,
    ByKey,
    TopicChange,
    TopicChanges,
    TwoPeriods,
)

LONGEST_SCALE = 11  # values, as from 0 to 10; a number with more is seldom a rating
_RATING = re.compile(r"stars|\brat(?:e|ing)|score|satisf|recommend|nps", re.IGNORECASE)
FIRST_YEAR = 1000  # a key whose numbers are all above this holds years or codes, and no rating
PASSAGES_A_STEP = 15  # of a topic, in each step of its small trend; with fewer, a line is noise
STEPS = (4, 8, 16)


class RankedTopic(NamedTuple):
    """One topic, among the chosen documents."""

    topic: TopicRecord
    passages: int
    documents: int
    """Those that have a passage in it."""
    share: float
    trend: list[tuple[float, float]]
    """Its share over time: each step's date, from 0 to 1, and the share then."""
    change: TopicChange | None
    mean: float | None
    parts: list[questions.TopicSize]
    """Its topics at the next finer level, if there are several."""


class Overview(NamedTuple):
    """The topics of one level, the largest share first."""

    rows: list[RankedTopic]
    changes: TopicChanges
    number: Breakdown | None
    """The topics by the key whose means the rows have."""


def overview(view: TopicView, chosen: Bools, level: int = 0, mean: str | None = None) -> Overview:
    """Describe the topics of a level. `mean` names a number, which by default is a rating."""
    sizes = sorted(questions.topic_sizes(view, chosen, level), key=lambda size: -size.share)
    finer = questions.topic_sizes(view, chosen, level + 1) if level + 1 in view.levels else []
    finer.sort(key=lambda size: -size.share)
    changes = rising(view, chosen, TwoPeriods(level=level))
    key = mean or next(iter(ratings(view.catalog)), None)
    number = breakdown(view, chosen, ByKey.model_construct(key=key, level=level)) if key else None
    if mean and number and number.groups and number.mean is None:
        raise InputError("invalid_parameter", "Give ", Option("mean"), " a key that holds numbers.")

    shares = view.levels[level].shares
    holders = chosen.astype(np.intp) @ (shares > 0)
    trends = cache(partial(_trends, view.catalog, chosen, shares))
    change = {own.topic: own for own in changes.items}
    means = {own.topic: own.mean for own in number.topics} if number else {}

    def row(size: questions.TopicSize) -> RankedTopic:
        own = size.topic.id
        steps = max([STEPS[0], *(n for n in STEPS if n * PASSAGES_A_STEP <= size.passages)])
        dates, trend = trends(steps)
        parts = [part for part in finer if part.topic.parent == own]
        return RankedTopic(
            topic=size.topic,
            passages=size.passages,
            documents=holders.item(own),
            share=size.share,
            trend=list(zip(dates.tolist(), trend[:, own].tolist(), strict=True)),
            change=change.get(own),
            mean=means.get(own),
            parts=parts if len(parts) > 1 else [],
        )

    return Overview(
        [*map(row, sizes)], changes, number if number and number.mean is not None else None
    )


def numeric_keys(catalog: Catalog) -> list[str]:
    """List the metadata keys that have means, since most of their values are numbers."""
    return [facet.key for facet in catalog.facets.values() if _is_numeric(facet)]


def ratings(catalog: Catalog) -> list[str]:
    """List the keys that look like ratings, first those that say so, then the widely given."""
    scales = [
        facet
        for facet in catalog.facets.values()
        if _is_numeric(facet) and 1 < facet.filled.sum() <= LONGEST_SCALE
        if np.nanmin(facet.numbers) < FIRST_YEAR
    ]
    scales.sort(key=lambda own: (not _RATING.search(own.key), -own.members.nnz, own.key))
    return [facet.key for facet in scales]


def _is_numeric(facet: FacetIndex) -> bool:
    return bool(2 * np.isfinite(facet.numbers).sum() > facet.filled.sum())


def _trends(
    catalog: Catalog, chosen: Bools, shares: sparse.csr_array, steps: int
) -> tuple[Floats, Floats]:
    """Runs of dates with about as many documents each: their mean dates, and their shares by id."""
    days = catalog.days.among(chosen)
    dates = np.sort(days.first[days.dated])
    if not len(dates) or dates[0] == dates[-1]:
        return np.zeros(0), np.zeros((0, shares.shape[1]))
    openings = np.unique(dates[np.arange(steps) * len(dates) // steps])
    openings = openings if len(openings) > 1 else dates[[0, dates.searchsorted(dates[0], "right")]]
    by_step = grouping(np.where(days.dated, openings.searchsorted(days.first, "right") - 1, -1))
    sizes = by_step.sum(axis=1)
    middle = by_step @ days.first / sizes
    return (middle - middle[0]) / np.ptp(middle), (by_step @ shares).toarray() / sizes[:, None]
