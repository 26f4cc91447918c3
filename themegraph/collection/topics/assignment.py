"""Which topic each passage is in, at each level."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.anchors import Anchors
from themegraph.collection.topics.coding import CodeScores
from themegraph.collection.topics.fit import strays
from themegraph.collection.topics.leiden import Communities
from themegraph.collection.topics.levels import coarser_topics, default_topics, finer_topics
from themegraph.collection.topics.material import Encode, Material
from themegraph.collection.topics.matrices import NO_TOPIC, grouping, looked_up, parents
from themegraph.collection.topics.space import Space
from themegraph.model.codebook import Code


class Assignment(NamedTuple):
    """By passage: its topic or NO_TOPIC. The default level's numbers start with the codes'."""

    coarse: Ints
    default: Ints
    fine: Ints


def assign(
    material: Material,
    plain: Space,
    space: Space,
    communities: Communities,
    granularity: float,
    codes: Sequence[Code],
    encode: Encode | None,
) -> Assignment:
    """Find topics among the anchors, give the other passages theirs, and leave out the strays."""
    usable = (space.size > 0) & (material.original == np.arange(len(space)))
    code_scores = CodeScores.of(material, plain, space, codes, encode) if codes else None
    anchors = Anchors.of(space, usable, code_scores.seeds if code_scores else None)
    topic = default_topics(anchors, space, granularity, communities)
    if code_scores:
        topic = code_scores.coded(anchors, topic)
    part = finer_topics(anchors, topic, communities)
    parent = parents(part, topic)

    fine = np.full(len(space), NO_TOPIC)
    if len(parent) and len(anchors) < usable.sum():
        blocks = anchors.predicted(grouping(part).T.toarray(), space)
        fine[usable] = np.concatenate([_best_parts(scores, parent) for scores in blocks])[usable]
    fine[anchors.passage] = part
    fine = fine[material.original]
    unfit = strays(plain, space.source, fine)
    if code_scores:
        unfit &= ~code_scores.sure.any(axis=1)
    fine[unfit] = NO_TOPIC
    fine = fine[material.original]

    default = looked_up(parent, fine)
    return Assignment(looked_up(coarser_topics(anchors, topic), default), default, fine)


def _best_parts(scores: Floats, parent: Ints) -> Ints:
    """Given scores by passage and part: the best part of each one's best topic."""
    best = (grouping(parent) @ scores.T).argmax(axis=0)
    return np.asarray(np.where(parent == best[:, None], scores, -np.inf).argmax(axis=1))
