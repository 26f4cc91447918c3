"""The semantic splitter of retrieval libraries: cut where neighbouring embeddings are far apart.

Those libraries cut at the 95th percentile of a text's distances. Here the width, the rule and its
threshold are all tuned on the very documents that are scored, which flatters this peer.
"""

from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise, product
from statistics import fmean

import numpy as np

from themegraph.arrays import Floats
from themegraph.evaluation.segments import TASK, GoldSegments, Segmentation
from themegraph.meaning.encoder import SentenceEncoder
from themegraph.runtime.settings import DEFAULT_ENCODER

Rule = Callable[[Floats], float]
"""Gives the distance above which to cut, from all the distances of a text."""

SHORTEST_CHUNK = 40  # words; shorter units, such as a meeting's turns, are embedded together
WIDTHS = (1, 2, 3, 4)  # chunks on each side of a gap
RULES: dict[str, Rule] = {
    **{f"percentile {q}": partial(np.percentile, q=q) for q in (70, 80, 90, 95)},
    **{
        f"{n} deviations": lambda distances, n=n: distances.mean() + n * distances.std()
        for n in (0.5, 1, 1.5, 2)
    },
    **{f"distance {d}": lambda distances, d=d: d for d in (0.4, 0.5, 0.6, 0.7, 0.8)},
}

_encoder = SentenceEncoder(DEFAULT_ENCODER)


def tuned_splitter(
    corpora: dict[str, list[GoldSegments]],
) -> Callable[[GoldSegments], Segmentation]:
    """Return the splitter with the one setting that has the lowest mean Pk on these corpora."""
    splitters = {
        (width, name): partial(_split, width, RULES[name]) for width, name in product(WIDTHS, RULES)
    }

    def mean_pk(setting: tuple[int, str]) -> float:
        return fmean(TASK.evaluate(splitters[setting], gold)["Pk"] for gold in corpora.values())

    best = min(splitters, key=mean_pk)
    print(f"The embedding splitter does best with a width of {best[0]} and {best[1]}.")
    return splitters[best]


def _split(width: int, rule: Rule, gold: GoldSegments) -> Segmentation:
    """Cut at each peak of the distance that the rule lets through."""
    starts, sums = _embedded(gold.text, tuple(gold.starts))
    gap = np.arange(1, len(starts))
    if not len(gap):
        return Segmentation([0])
    left = sums[gap] - sums[np.maximum(gap - width, 0)]
    right = sums[np.minimum(gap + width, len(starts))] - sums[gap]
    lengths = np.linalg.norm(left, axis=1) * np.linalg.norm(right, axis=1)
    distance = 1 - (left * right).sum(axis=1) / lengths
    around = np.pad(distance, 1)
    peak = (distance >= around[:-2]) & (distance >= around[2:])
    return Segmentation([0, *(starts[cut] for cut in gap[peak & (distance > rule(distance))])])


@cache
def _embedded(text: str, units: tuple[int, ...]) -> tuple[list[int], Floats]:
    """Each chunk's offset, and the sum of the unit vectors of the chunks before each edge."""
    starts = [0]
    for start in units[1:]:
        if len(text[starts[-1] : start].split()) >= SHORTEST_CHUNK:
            starts.append(start)
    vectors = _encoder.encode([text[a:b] for a, b in pairwise([*starts, None])]).astype("f4")
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return starts, np.pad(vectors.cumsum(axis=0), ((1, 0), (0, 0)))
