"""The anchors' topics at the default level, and at a finer and a coarser one."""

from functools import cache
from itertools import pairwise

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.agreement import normalized_mutual_information
from themegraph.collection.topics.anchors import Anchors
from themegraph.collection.topics.leiden import Communities, communities_of
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, looked_up, renumbered
from themegraph.collection.topics.space import Space

STEP = 1.35  # between the resolutions that are tried, and for each unit of granularity
RESOLUTIONS = [0.3 * STEP**step for step in range(8)]
DECISIVENESS = 25  # two partitions that agree by 0.03 more have twice the say
# The parts of documents shade into each other, so that no resolution stands out. Longer documents
# have room for more subjects: an article on a country has about six, and a yearly address twenty.
PASSAGES_A_RESOLUTION, RESOLUTIONS_WITHIN = 18, (0.75, 2.0)
FINER = 0.5  # the resolution at which a topic of average size is split, mostly in two or three
COARSER = 3  # the coarser level has so many times fewer topics


def default_topics(
    anchors: Anchors, space: Space, granularity: float, communities: Communities
) -> Ints:
    """Return each anchor's topic."""

    @cache
    def topics_at(resolution: float) -> Ints:
        return anchors.refined(communities_of(anchors.links, resolution, communities))

    if space.scope == "across":
        finest = max(np.sqrt(anchors.vote.sum()) / 3, 1)  # past this a few texts fall into pairs
        tried = [topics_at(resolution) for resolution in RESOLUTIONS if resolution <= finest]
        # A few huge topics are steady too, but say little: each tenfold of documents adds a step.
        least = round(np.log10(space.document[-1] + 1)) - 1
        resolution = RESOLUTIONS[np.clip(least, _steadiest(tried), len(tried) - 1)]
    else:
        passages = np.median(np.bincount(space.document))
        resolution = float(np.clip(passages / PASSAGES_A_RESOLUTION, *RESOLUTIONS_WITHIN))
    topic = topics_at(resolution * STEP ** max(granularity, 0))
    if granularity < 0:  # no resolution would join topics that have no link between them
        count = round((topic.max() + 1) * STEP**granularity)
        topic = looked_up(joined(anchors, topic, count), topic)
    return topic


def _steadiest(tried: list[Ints]) -> int:
    """The place among these partitions, from coarse to fine, around which they change least.

    Nobody says how many topics there are. Real ones survive a change of resolution, while a split
    that was forced comes out differently each time. A weighted mean is taken, not the best pair,
    so that one more document does not make the choice jump.
    """
    agreement = np.array([normalized_mutual_information(*pair) for pair in pairwise(tried)])
    weights = np.exp(DECISIVENESS * agreement)
    return round(float(np.average(np.arange(len(agreement)) + 0.5, weights=weights)))


def finer_topics(anchors: Anchors, topic: Ints, communities: Communities) -> Ints:
    """Return each anchor's part of its topic. A topic that does not split is its own only part."""
    resolution = FINER * len(np.unique(topic))  # a topic feels it in proportion to its size
    part = communities_of(anchors.links_within(topic), resolution, communities)
    part = anchors.refined(part, topic)
    return renumbered(
        np.where((part == NO_TOPIC) & (topic != NO_TOPIC), part.max() + 1 + topic, part)
    )


def coarser_topics(anchors: Anchors, topic: Ints) -> Ints:
    """Return the parent of each topic."""
    return joined(anchors, topic, max(2, round((topic.max() + 1) / COARSER)))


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
