"""The anchors' topics at the default level, and at a finer and a coarser one."""

from functools import cache
from itertools import pairwise

import numpy as np
from scipy import sparse

from themegraph.arrays import Ints
from themegraph.collection.agreement import normalized_mutual_information
from themegraph.collection.topics.anchors import Anchors
from themegraph.collection.topics.leiden import Communities, communities_of
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, looked_up, renumbered
from themegraph.collection.topics.space import Scope

STEP = 1.35  # between the resolutions that are tried, and for each unit of granularity
LOWEST, STEPS = 0.3, 9  # so Leiden's resolution runs from 0.3 to 3.3
DECISIVENESS = 25  # two partitions that agree by 0.03 more have twice the say
# The parts of documents shade into each other, so that no resolution stands out. This one, 1.35,
# parts a country's economy from its politics, and a government's taxes from its trade.
STEP_WITHIN = 5
LEVEL = 3  # a level has about so many times the topics of the one above it


def default_topics(
    anchors: Anchors, scope: Scope, granularity: float, communities: Communities
) -> tuple[Ints, float]:
    """Return each anchor's topic, and the resolution that gave them."""

    @cache
    def topics_at(step: float) -> Ints:
        return anchors.refined(communities_of(anchors.links, LOWEST * STEP**step, communities))

    step = STEP_WITHIN if scope == "within" else _steadiest([topics_at(at) for at in range(STEPS)])
    topic = topics_at(step + max(granularity, 0))
    if granularity < 0:  # no resolution would join topics that have no link between them
        count = round((topic.max() + 1) * STEP**granularity)
        topic = looked_up(joined(anchors, topic, count), topic)
    return topic, LOWEST * STEP ** (step + granularity)


def _steadiest(tried: list[Ints]) -> int:
    """The place among these partitions, from coarse to fine, around which they change least.

    Nobody says how many topics there are. Real ones survive a change of resolution, while a split
    that was forced comes out differently each time. A weighted mean is taken, not the best pair,
    so that one more document does not make the choice jump.
    """
    agreement = np.array([normalized_mutual_information(*pair) for pair in pairwise(tried)])
    weights = np.exp(DECISIVENESS * agreement)
    return round(np.average(np.arange(len(agreement)) + 0.5, weights=weights))


def finer_topics(
    anchors: Anchors, topic: Ints, resolution: float, communities: Communities
) -> Ints:
    """Return each anchor's part of its topic. A topic that does not split is its own only part."""
    links = anchors.links
    inside = (topic[links.row] == topic[links.col]) & (topic[links.row] != NO_TOPIC)
    kept = sparse.coo_array(
        (links.data[inside], (links.row[inside], links.col[inside])), links.shape
    )
    part = anchors.refined(communities_of(kept, max(resolution, 1) * LEVEL, communities), topic)
    return renumbered(
        np.where((part == NO_TOPIC) & (topic != NO_TOPIC), part.max() + 1 + topic, part)
    )


def coarser_topics(anchors: Anchors, topic: Ints) -> Ints:
    """Return the parent of each topic."""
    return joined(anchors, topic, max(2, round((topic.max() + 1) / LEVEL)))


def joined(anchors: Anchors, topic: Ints, count: int) -> Ints:
    """Join the topics into `count` groups by Ward's method, and return the group of each."""
    members = grouping(topic, anchors.vote)
    size = members.sum(axis=1).astype(float)
    products = (members @ (members @ anchors.likeness).T).astype(float)  # of the topics' sums
    group: Ints = np.arange(len(size))
    while len(size) > max(count, 1):
        means = products / np.outer(size, size).clip(TINY)
        distance = means.diagonal() + means.diagonal()[:, None] - 2 * means
        cost = distance * np.outer(size, size) / np.add.outer(size, size).clip(TINY)
        cost[np.tril_indices(len(size))] = np.inf
        one, other = np.unravel_index(cost.argmin(), cost.shape)
        step = renumbered(np.where(np.arange(len(size)) == other, one, np.arange(len(size))))
        merge = grouping(step)
        group, size, products = step[group], merge @ size, merge @ (merge @ products).T
    return group
