"""The anchors: a bounded sample of passages, among which topics are found for all the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import linalg, sparse

from themegraph.arrays import Bools, Floats, Ints, changes
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, parents, renumbered
from themegraph.collection.topics.space import Points, Space

MOST_ANCHORS = 3000  # their likenesses are a square matrix, which is inverted
ROWS_AT_ONCE = 256  # of that matrix are sorted, which takes several times their memory
ANCHORS_A_DOCUMENT = 12  # on average, across documents, where its passages say much the same
FEWEST_ANCHORS = 600
FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 5, 200
RIDGE = 2.0  # how far a topic's profile is kept from fitting the quirks of its members
REFINEMENTS = 4
SPLINTER = 0.25  # a topic smaller than this share of a neighbourhood is dissolved


@dataclass(frozen=True)
class Anchors:
    """Arrays are indexed by anchor."""

    passage: Ints
    source: Ints
    vote: Floats
    points: Points

    @classmethod
    def of(cls, space: Space, candidates: Bools, wanted: Ints | None = None) -> Self:
        """Draw anchors from the candidates, starting with those that are wanted.

        Across documents each document has one vote, which its anchors share.
        """
        documents = len(np.unique(space.source[candidates]))
        by_document = space.scope == "across"
        most = max(ANCHORS_A_DOCUMENT * documents, FEWEST_ANCHORS) if by_document else MOST_ANCHORS
        passage = np.flatnonzero(candidates)
        lots = np.random.default_rng(0).exponential(size=len(passage))
        lots *= np.bincount(space.source)[space.source[passage]] if by_document else 1
        if wanted is not None:
            lots[np.isin(passage, wanted)] /= len(passage)
        passage = np.sort(passage[np.argsort(lots)[: min(most, MOST_ANCHORS)]])
        source = renumbered(space.source[passage])
        vote = 1 / np.bincount(source)[source] if by_document else np.ones(len(passage))
        return cls(passage, source, vote, space.points(passage))

    def __len__(self) -> int:
        return len(self.passage)

    @cached_property
    def likeness(self) -> Floats:
        """By anchor and anchor, once the mean of them all is taken from both."""
        products = self.points.against(self.points)
        with_mean = products @ (self.vote / self.vote.sum()).astype(np.float32)
        products -= with_mean
        products -= with_mean[:, None] - np.average(with_mean, weights=self.vote)
        return products

    @cached_property
    def links(self) -> sparse.coo_array:
        """The links among all the anchors."""
        return self.links_within(np.zeros(len(self), np.intp))

    def links_within(self, group: Ints) -> sparse.coo_array:
        """Link each anchor to the nearest of other sources in its group, which share its vote.

        A neighbourhood holds the root of the group's votes. A neighbour gets as much as it is
        nearer than the first one left out, so a topic too small to fill one keeps its votes.
        """
        neighbourhood = np.sqrt(np.bincount(group + 1, self.vote))[group + 1, None]
        blocks = np.array_split(np.arange(len(self)), 1 + len(self) // ROWS_AT_ONCE)
        found = [self._nearest(rows, group) for rows in blocks]
        nearest, nearness = map(np.concatenate, zip(*found, strict=True))
        outside = self.vote[nearest].cumsum(axis=1) > neighbourhood.clip(FEWEST_NEIGHBOURS)
        outside[:, -1] = True
        margin = nearness - (nearness * outside).max(axis=1, keepdims=True)
        weight = margin.clip(0) * self.vote[nearest]
        weight *= self.vote[:, None] / (weight.sum(axis=1, keepdims=True) + TINY)
        anchor, rank = weight.nonzero()
        return sparse.coo_array(
            (weight[anchor, rank], (anchor, nearest[anchor, rank])), self.likeness.shape
        )

    def _nearest(self, rows: Ints, group: Ints) -> tuple[Ints, Floats]:
        """By row and rank: an anchor of another source in the same group, and their likeness."""
        eligible = (self.source[rows, None] != self.source) & (group[rows, None] == group)
        across = np.where(eligible & (group != NO_TOPIC), self.likeness[rows].clip(0), 0)
        most = min(MOST_NEIGHBOURS, len(self) - 1)
        nearest = np.argpartition(-across, most, axis=1)[:, : most + 1]
        order = np.argsort(-np.take_along_axis(across, nearest, axis=1), axis=1, kind="stable")
        nearest = np.take_along_axis(nearest, order, axis=1)
        return nearest, np.take_along_axis(across, nearest, axis=1)

    def attested(self, topic: Ints) -> Ints:
        """Return the topics renumbered, without splinters or those that have only one source."""
        pairs = np.unique(np.column_stack([topic, self.source])[topic != NO_TOPIC], axis=0)
        votes = grouping(topic) @ self.vote
        kept = (np.bincount(pairs[:, 0]) > 1) & (votes >= SPLINTER * np.sqrt(self.vote.sum()))
        return renumbered(np.where(np.isin(topic, np.flatnonzero(kept)), topic, NO_TOPIC))

    def refined(self, topic: Ints, parent: Ints | None = None) -> Ints:
        """Move each anchor to the topic that the other sources predict for it, a few times over.

        Links see likeness of any kind. A regression learns which words and meanings tell the
        topics apart, and so mends their edges. Given each anchor's parent, it stays within that.
        """
        for _ in range(REFINEMENTS):
            topic = self.attested(topic)
            if topic.max() == NO_TOPIC:
                break
            scores = self.held_out(grouping(topic).T.toarray())
            if parent is not None:
                scores[parent[:, None] != parents(topic, parent)] = -np.inf
            topic = np.where(np.isfinite(scores.max(axis=1)), scores.argmax(axis=1), NO_TOPIC)
        return self.attested(topic)

    def held_out(self, targets: Floats) -> Floats:
        """Predict each anchor's row of targets, less their mean, by a fit to the other sources."""
        centred = self._centred(targets)
        return np.asarray(centred - self._leaving_out @ (self._inverse @ centred))

    def predicted(self, targets: Floats, space: Space) -> Iterator[Floats]:
        """Predict a row of targets, less their mean, for each passage of each block of a space."""
        weights = self._inverse @ self._centred(targets)  # by anchor and target
        weights -= np.outer(self.vote / self.vote.sum(), weights.sum(axis=0))
        meaning, words = self.points.meaning.T @ weights, self.points.words.T @ weights

        def scores(points: Points) -> Floats:
            return np.asarray(points.meaning @ meaning + points.words @ words)

        mean = np.average(scores(self.points), axis=0, weights=self.vote).astype(np.float32)
        return (scores(space.points(block)) - mean for block in space.blocks)

    def _centred(self, targets: Floats) -> Floats:
        return np.asarray(targets - np.average(targets, axis=0, weights=self.vote), np.float32)

    @cached_property
    def _inverse(self) -> Floats:
        """Kernel ridge regression's (K + ridge / vote)^-1."""
        kernel = self.likeness.copy()
        kernel[np.diag_indices(len(self))] += RIDGE / self.vote
        return np.asarray(linalg.inv(kernel, overwrite_a=True, check_finite=False))

    @cached_property
    def _leaving_out(self) -> sparse.csr_array:
        """Each source's own block of `_inverse`, inverted, gives the errors of a fit without it."""
        if len(self) == self.source[-1] + 1:
            return sparse.diags_array(1 / self._inverse.diagonal(), format="csr")
        runs = np.split(np.arange(len(self)), np.flatnonzero(changes(self.source))[1:])
        return sparse.csr_array(
            sparse.block_diag([np.linalg.inv(self._inverse[np.ix_(run, run)]) for run in runs])
        )
