"""Scoring segments: Pk, WindowDiff, how many were found, and the segmentation paper's accuracy."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from themegraph.arrays import Ints, changes
from themegraph.evaluation.task import Gold, Scores, Task, mean_scores
from themegraph.model.analysis import Analysis
from themegraph.model.options import Options


class GoldSegments(Gold, frozen=True):
    """A text in units (paragraphs, sentences or turns), and the subject of each."""

    starts: list[int] = Field(min_length=1)
    labels: list[str]

    @model_validator(mode="after")
    def _one_label_a_unit(self) -> Self:
        if len(self.starts) != len(self.labels):
            raise ValueError("starts and labels must be equally long, one of each a unit")
        if any(a >= b for a, b in pairwise([-1, *self.starts, len(self.text)])):
            raise ValueError("starts must be ascending offsets inside the text")
        return self

    @property
    def subjects(self) -> int:
        """How many different subjects there are. One that recurs counts once."""
        return len(set(self.labels))

    @property
    def boundaries(self) -> list[int]:
        """The offset at which each segment starts."""
        return [self.starts[unit] for unit in np.flatnonzero(changes(np.array(self.labels)))]


class Segmentation(NamedTuple):
    """What a segmenter found in one text."""

    starts: list[int]
    """The offset at which each segment starts."""
    themes: Sequence[int | None] = ()
    recurring: bool = False
    """Whether a segment's subject is its theme. Otherwise each segment is a subject of its own."""


def score(gold: GoldSegments, found: Segmentation) -> Scores:
    """A boundary counts as if it were at the nearest start of a unit."""
    starts = np.array(gold.starts)
    nearest = np.searchsorted((starts[:-1] + starts[1:]) / 2, found.starts[1:])
    segment = np.searchsorted(nearest, np.arange(len(starts)), side="right")
    subject = _numbered(found.themes)[segment] if found.recurring else segment
    label = _numbered(gold.labels)
    return {
        **window_errors(np.cumsum(changes(label)), np.cumsum(changes(segment))),
        "accuracy": _accuracy(label, subject),
        "found": len(found.starts),
        "gold": len(gold.boundaries),
    }


def window_errors(gold: Ints, found: Ints) -> Scores:
    """Pk and WindowDiff, given the number of each unit's segment.

    The window is half the mean gold segment, and at least 2 units where the text has room.
    """
    units, segments = len(gold), gold[-1] - gold[0] + 1
    k = min(max(2, round(units / segments / 2)), units - 1)
    in_gold, in_found = gold[k:] - gold[: units - k], found[k:] - found[: units - k]
    return {
        "Pk": 100 * float(np.mean((in_gold > 0) != (in_found > 0))),
        "WindowDiff": 100 * float(np.mean(in_gold != in_found)),
    }


def average(scores: list[Scores]) -> Scores:
    """Means over documents, but for segments found: that is their total against the gold total."""
    means = mean_scores(scores)
    if means:
        means["found"] *= 100 / means.pop("gold")
    return means


def _accuracy(label: Ints, subject: Ints) -> float:
    """The share of units that the best one-to-one match of subjects gets right (eq. 11)."""
    from scipy.optimize import linear_sum_assignment

    shared = np.zeros((label.max() + 1, subject.max() + 1), np.int32)
    np.add.at(shared, (label, subject), 1)
    return 100 * float(shared[linear_sum_assignment(shared, maximize=True)].sum()) / len(label)


def _numbered(names: Sequence[str | int | None]) -> Ints:
    return np.unique([str(name) for name in names], return_inverse=True)[1]


def _evenly_spaced(gold: GoldSegments) -> Segmentation:
    """Told how many segments there are, which themegraph is not."""
    units, segments = len(gold.starts), len(gold.boundaries)
    return Segmentation([gold.starts[round(i * units / segments)] for i in range(segments)])


def _segmentation(analysis: Analysis) -> Segmentation:
    segments = analysis.segments
    return Segmentation([s.start for s in segments], [s.theme for s in segments])


class _SegmentTask(Task[GoldSegments, Segmentation]):
    def themegraph(self, gold: GoldSegments, **options: object) -> Segmentation:
        """Under the paper's segmenters a subject may recur."""
        recurring = Options.of(options).segmenter != "cohesion"
        return super().themegraph(gold, **options)._replace(recurring=recurring)


TASK = _SegmentTask(
    name="segments",
    field="labels",
    gold=GoldSegments,
    options=lambda gold: {},
    prediction=_segmentation,
    score=score,
    baselines={"no boundary": lambda gold: Segmentation([0]), "evenly spaced": _evenly_spaced},
    average=average,
)
