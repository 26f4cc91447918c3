"""Passages as points. Two are alike by the cosine of their meanings plus that of their words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.matrices import TINY, grouping, renumbered, scaled_rows, unit_rows

Scope = Literal["across", "within"]
"""Topics across documents sort them by subject. Topics within them are the parts of each."""

# Among so few documents, one may be alone on a subject, which still needs a topic.
FEW_DOCUMENTS = {"across": 8, "within": 2}
# Words say more in longer texts, and the encoder less. So many stems a text add 1 to their weight.
LEAST_WORD_WEIGHT, STEMS_A_WEIGHT, MOST_WORD_WEIGHT = 0.4, 60, 2.0
# A direction of meaning that holds more of the variance than this is damped, for it is as often a
# formula ("A bill to amend") as a subject. A small sample overstates every direction by PRIOR.
LOUD_SHARE, PRIOR = 0.015, 5.0
REACH = 12  # the passages on either side that may lend to a passage, across documents
NEIGHBOUR = 0.3  # what the passage before and the one after lend, within documents
COMMON = 0.03  # a stem in more of the rows than this is quicker to multiply as a dense column
ROWS_AT_ONCE = 4000


@dataclass(frozen=True)
class Points:
    """Rows whose dot products are likenesses. Without an encoder `meaning` has no columns."""

    meaning: Floats
    words: sparse.csr_array

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, rows: Ints | slice) -> "Points":
        return Points(self.meaning[rows], self.words[rows])

    def mixed(self, weights: sparse.csr_array) -> "Points":
        """Return a weighted sum of these points for each row of weights."""
        return Points(weights @ self.meaning, weights @ self.words)

    def balanced(self, word_weight: float) -> "Points":
        """Return these points at length 1, of which the words have `word_weight` parts to one."""
        return Points(unit_rows(self.meaning), unit_rows(self.words)).weighed(word_weight)

    def weighed(self, word_weight: float) -> "Points":
        """Return these points scaled so that their words have `word_weight` parts to one."""
        share = word_weight / (1 + word_weight) if self.meaning.shape[1] else 1.0
        return Points(self.meaning * (1 - share) ** 0.5, self.words * share**0.5)

    def paired(self, other: "Points") -> Floats:
        """Return the likeness of each point to the one in the same row of `other`."""
        by_words = (self.words * other.words).sum(axis=1)
        return np.asarray(np.einsum("ij,ij->i", self.meaning, other.meaning) + by_words)

    def chosen(self, other: "Points", row: Ints) -> Floats:
        """Return the likeness of each point to the row of `other` that is given for it."""
        own = self.words.tocoo()
        other.words.sort_indices()
        products = own.data * other.words[row[own.row], own.col] if own.nnz else own.data
        by_words = np.bincount(own.row, products, len(self))
        return np.asarray(np.einsum("ij,ij->i", self.meaning, other.meaning[row]) + by_words)

    def against(self, other: "Points") -> Floats:
        """Return the likeness of each of these points, by row, to each of the others, by column."""
        common = (
            np.bincount(other.words.indices, minlength=other.words.shape[1])
            > COMMON * len(other) + 20
        )
        ours, theirs = (
            np.hstack([one.meaning, one.words[:, common].toarray()]) for one in (self, other)
        )
        likeness: Floats = (self.words[:, ~common] @ other.words[:, ~common].T).toarray()
        likeness += ours @ theirs.T
        return likeness


@dataclass(frozen=True)
class Space:
    """All of a collection's passages, in order of document and position.

    Their points would take too much memory, so those are made a block at a time.
    """

    document: Ints
    size: Ints
    """The number of its stems."""
    meaning: Ints | Floats
    """Its vector, in a narrow type and at any length."""
    words: sparse.csr_array
    """Its weighted stems, at length 1."""
    stem: Ints
    """By column of `words`: its stem. One that only one passage holds has none."""
    context: sparse.csr_array
    """By passage and passage: how much the second lends to the first."""
    word_weight: float
    scope: Scope = "across"

    @classmethod
    def of(cls, document: Ints, stems: sparse.csr_array, vectors: Ints | None) -> Self:
        """Place passages by how often they hold each stem, and by their vectors, if any."""
        size = stems.sum(axis=1).astype(np.intp)
        stem = np.flatnonzero(np.bincount(stems.indices, minlength=stems.shape[1]) > 1)
        words = unit_rows(weighted_stems(stems[:, stem]))
        meaning = np.zeros((len(document), 0), np.int8) if vectors is None else vectors
        weight = min(MOST_WORD_WEIGHT, LEAST_WORD_WEIGHT + float(np.median(size)) / STEMS_A_WEIGHT)
        no_context = sparse.eye_array(len(document), format="csr", dtype=np.float32)
        return cls(document, size, meaning, words, stem, no_context, weight)

    def __len__(self) -> int:
        return len(self.document)

    @cached_property
    def share(self) -> Floats:
        """Each passage's part of its document."""
        return np.asarray(self.size / np.bincount(self.document, self.size)[self.document].clip(1))

    @cached_property
    def source(self) -> Ints:
        """Passages of one source do not vouch for each other. As a rule it is their document."""
        few = self.document[-1] < FEW_DOCUMENTS[self.scope]
        return np.arange(len(self)) if few else self.document

    @cached_property
    def blocks(self) -> list[Ints]:
        """All the passages, in runs of whole documents that are few enough to be made points."""
        firsts = np.unique(self.document.searchsorted(self.document[::ROWS_AT_ONCE]))
        return np.split(np.arange(len(self)), firsts[1:])

    def alone(self, passages: Ints) -> Points:
        """Return the points of these passages by themselves, with both parts at length 1."""
        return Points(self.directions(passages), self.words[passages])

    def directions(self, passages: Ints) -> Floats:
        """Return the meanings of these passages, at length 1."""
        return np.asarray(unit_rows(self.meaning[passages].astype(np.float32)))

    def summed(self, weights: sparse.csr_array) -> Points:
        """Return a weighted sum of the passages, each alone, for each row of weights."""
        used, by_passage = np.unique(weights.indices), weights.tocsc()
        meaning = np.zeros((weights.shape[0], self.meaning.shape[1]), np.float32)
        for some in np.array_split(used, 1 + len(used) // ROWS_AT_ONCE):
            meaning += by_passage[:, some] @ self.directions(some)
        return Points(meaning, weights @ self.words)

    def points(self, passages: Ints) -> Points:
        """Return the points of these passages, each with what its context lends it."""
        return self.summed(self.context[passages]).balanced(self.word_weight)

    def across_documents(self) -> "Space":
        """Return the space in which each passage leans towards its document's subject.

        Nearby passages lend as much as they are like it, so a document may still change subject.
        """
        centred = replace(self, meaning=self._centred(self.directions, self.share))
        gaps = range(1, min(REACH + 1, np.bincount(self.document).max()))
        if not gaps:
            return centred
        likeness = {gap: np.zeros(len(self) - gap, np.float32) for gap in gaps}
        for block in self.blocks:
            own = centred.alone(block).weighed(self.word_weight)
            for gap in gaps[: len(block) - 1]:
                likeness[gap][block[:-gap]] = own[:-gap].paired(own[gap:]).clip(0)
        kinship = self._bands(likeness)
        nearest = kinship.max(axis=1).toarray().ravel()
        lent = scaled_rows(kinship, 1 / (nearest + TINY)) + self.context
        return replace(
            centred, context=sparse.csr_array(lent * np.sqrt(self.size, dtype=np.float32))
        )

    def within_documents(self) -> "Space":
        """Return the space of what sets each passage apart from the rest of its document.

        A document's mean holds its names, its author's manner and its time.
        """

        def apart(block: Ints) -> Floats:
            own, document = self.directions(block), renumbered(self.document[block])
            return np.asarray(own - (document_means(document) @ own)[document])

        words = self.words.copy()
        entries, means = words.tocoo(), document_means(self.document) @ words
        if words.nnz:
            words.data = (words.data - means[self.document[entries.row], entries.col]).clip(0)
        return replace(
            self,
            meaning=self._centred(apart, np.ones(len(self))),
            words=unit_rows(words),
            context=self.context + self._bands({1: np.full(len(self) - 1, NEIGHBOUR)}),
            scope="within",
        )

    def _centred(self, meaning_of: Callable[[Ints], Floats], vote: Floats) -> Floats:
        """Each block's meanings less the mean of all, with the loudest directions damped."""
        centred, vote = np.empty(self.meaning.shape, np.float16), vote.astype(np.float32)
        if not centred.size:
            return centred
        sums = [vote[block] @ meaning_of(block) for block in self.blocks]
        mean = np.sum(sums, axis=0) / (vote.sum() + TINY)
        scatter = np.zeros((len(mean), len(mean)), np.float32)
        for block in self.blocks:
            centred[block] = rows = unit_rows(meaning_of(block) - mean)
            scatter += rows.T @ scaled_rows(rows, vote[block])
        variance, axes = np.linalg.eigh(scatter)
        damping = axes / np.sqrt(variance + LOUD_SHARE * vote.sum() + PRIOR)
        for block in self.blocks:
            centred[block] = unit_rows(centred[block] @ damping)
        return centred

    def _bands(self, weights: dict[int, Floats]) -> sparse.csr_array:
        """A symmetric matrix, from the weights of the pairs that are so many passages apart."""
        bands = [
            row * (self.document[:-gap] == self.document[gap:]) for gap, row in weights.items()
        ]
        upper = sparse.diags_array(
            bands, offsets=list(weights), shape=(len(self),) * 2, format="csr", dtype=np.float32
        )
        return sparse.csr_array(upper + upper.T)


def document_means(document: Ints) -> sparse.csr_array:
    """Return the matrix that takes, of each document's passages, the part of their mean they share.

    The fewer its passages the smaller that part, since their mean is then also their subject.
    """
    by_document = grouping(document)
    count = by_document.sum(axis=1)
    return scaled_rows(by_document, (count - 1) / (count + 2) / count)


def rarity_of(counts: sparse.csr_array) -> Floats:
    """Return each stem's idf, given how often each passage holds each stem."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.asarray(1 + np.log((1 + counts.shape[0]) / (1 + spread), dtype=np.float32))


def weighted_stems(counts: sparse.csr_array) -> sparse.csr_array:
    """Return sublinear tf-idf, given how often each passage holds each stem."""
    weights = (1 + np.log(counts.data, dtype=np.float32)) * rarity_of(counts)[counts.indices]
    return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)
