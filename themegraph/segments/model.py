"""A semi-Markov random field over segmentations.

A segmentation scores the sum of its spans' and its cuts' weighted features, and its probability
grows as the exponential of that score. The weight of a span's feature varies with the traits of
the text, which is how one model serves meetings and articles alike.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.segments.features import GAP_FEATURES, SPAN_FEATURES, TRAITS, SegmentFeatures

WEIGHTS = Path(__file__).with_name("weights.json")
CONDITIONS = ["always", *TRAITS]


class SegmentModel(NamedTuple):
    ranges: Floats
    """Each trait's lowest and highest value in fitting. A text beyond them counts as on them."""
    gaps: Floats
    """By feature."""
    spans: Floats
    """By feature and condition."""

    def conditions(self, traits: Floats) -> Floats:
        """1, then each trait from -1 to 1."""
        low, high = self.ranges.T
        return np.concatenate([[1], (2 * (traits - low) / (high - low) - 1).clip(-1, 1)])

    def scores(self, features: SegmentFeatures) -> Floats:
        """Each span's score, with that of the cut that ends it."""
        cuts = np.concatenate([[0], self.gaps @ features.gaps, [0]])
        weights = self.spans @ self.conditions(features.traits)
        scores: Floats = weights @ features.spans + cuts[features.end]
        return scores

    @classmethod
    def from_json(cls, text: str) -> Self:
        saved = json.loads(text)
        return cls(
            np.array([saved["traits"][name] for name in TRAITS]),
            np.array([saved["gaps"][name] for name in GAP_FEATURES]),
            np.array([[saved["spans"][name][c] for c in CONDITIONS] for name in SPAN_FEATURES]),
        )

    def to_json(self) -> str:
        ranges, gaps, spans = (weights.round(5).tolist() for weights in self)
        by_condition = [dict(zip(CONDITIONS, row, strict=True)) for row in spans]
        saved = {
            "traits": dict(zip(TRAITS, ranges, strict=True)),
            "gaps": dict(zip(GAP_FEATURES, gaps, strict=True)),
            "spans": dict(zip(SPAN_FEATURES, by_condition, strict=True)),
        }
        return json.dumps(saved, indent=2) + "\n"


@cache
def shipped_model() -> SegmentModel:
    return SegmentModel.from_json(WEIGHTS.read_text(encoding="utf-8"))


def span_chances(scores: Floats, start: Ints, end: Ints) -> tuple[Floats, float]:
    """Each span's chance of being a segment, by start and end, exactly, over all segmentations.

    Also the logarithm of the sum of all segmentations' exponential scores.
    """
    edges = int(end[-1]) + 1
    up_to = np.zeros(edges)
    add, first = np.logaddexp.reduce, 0
    for edge in range(1, edges):
        up_to[edge] = add(up_to[:edge] + scores[first : first + edge])
        first += edge
    # Given a cut at an edge, these are the chances of the cut before it. The last edge is certain.
    previous = np.zeros((edges, edges))
    previous[start, end] = np.exp(up_to[start] + scores - up_to[end])
    identity = np.eye(edges)
    return previous * np.linalg.solve(identity - previous, identity[-1]), up_to[-1]
