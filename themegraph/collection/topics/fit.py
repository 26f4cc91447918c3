"""How well each passage fits its topic: which to leave out, and which to quote."""

from collections.abc import Iterator

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, renumbered
from themegraph.collection.topics.space import Points, Space

# A passage is left out if it is less like its topic than this share of what is usual. Texts on one
# subject often share few words, so words alone must allow for more.
LEAST_SUPPORT, LEAST_SUPPORT_OF_WORDS = 0.3, 0.1
EXEMPLARS = 3
QUOTABLE_STEMS = 8  # a shorter text is typical only because it says nothing else
DIGITS = 4


def strays(plain: Space, source: Ints, topic: Ints) -> Bools:
    """Tell which passages are unlike the rest of their topic, their own source aside.

    Likeness is taken before any mean is removed: texts that are foreign to a collection would
    otherwise have that in common.
    """
    placed = topic != NO_TOPIC
    if not placed.any():
        return np.zeros(len(topic), bool)
    sums, sizes = (
        plain.summed(grouping(topic)).weighed(plain.word_weight),
        np.bincount(topic[placed]),
    )
    support = np.zeros(len(topic))
    for members in _placed_blocks(plain, topic):
        points, own = plain.alone(members).weighed(plain.word_weight), topic[members]
        part = renumbered(source[members] * len(sizes) + own)  # one source's share of one topic
        with_others = points.chosen(sums, own) - points.chosen(points.mixed(grouping(part)), part)
        support[members] = with_others / (sizes[own] - np.bincount(part)[part]).clip(1)
    return np.asarray(placed & (support <= least_support(support[placed], sums)))


def least_support(usual: Floats, points: Points) -> float:
    """Return how like its topic a passage must be, given how like theirs the passages are."""
    share = LEAST_SUPPORT if points.meaning.size else LEAST_SUPPORT_OF_WORDS
    return max(share * float(np.median(usual)), 1e-5)


def fit_of(space: Space, topic: Ints) -> Floats:
    """Return each passage's cosine with the centre of its topic, from 0 to 1. Others have 0."""
    centres = space.summed(grouping(topic, space.share)).weighed(space.word_weight)
    fit, length = np.zeros(len(topic)), np.sqrt(centres.paired(centres) + TINY)
    for members in _placed_blocks(space, topic):
        points, own = space.alone(members).weighed(space.word_weight), topic[members]
        fit[members] = points.chosen(centres, own) / length[own]
    return fit.clip(0, 1).round(DIGITS)


def exemplars_of(space: Space, members: Ints, fit: Floats, original: Ints) -> Ints:
    """Return the best of a topic's passages to quote: each from another document, and no copies."""
    merit = fit[members] * (space.size[members] / QUOTABLE_STEMS).clip(max=1)
    best = members[np.argsort(-merit, kind="stable")]
    for kind in (original, space.document):
        best = best[np.sort(np.unique(kind[best], return_index=True)[1])]
    return best[:EXEMPLARS]


def _placed_blocks(space: Space, topic: Ints) -> Iterator[Ints]:
    """Those passages of each block that have a topic, if any has."""
    return filter(len, (block[topic[block] != NO_TOPIC] for block in space.blocks))
