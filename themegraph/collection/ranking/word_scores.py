"""How well each passage matches a query's words: BM25, of the passage and of its document."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.collection.ranking.query import ABSENT, Query
from themegraph.collection.ranking.stem_index import StemIndex, idf

SATURATION = 1.5  # BM25's k1
LENGTH_WEIGHT = 0.75  # BM25's b
PAIR_WEIGHT = 0.3  # of two stems' mean idf, where they are neighbours as they are in the query


class WordScores(NamedTuple):
    """Indexed by passage."""

    own: Floats
    of_document: Floats
    coverage: Floats
    """The share of the query that it has, with each term weighed by its idf."""


class _Term(NamedTuple):
    """A stem, a phrase or an identifier of a query, with the passages that have it."""

    passages: Ints
    times: Ints
    stress: float
    """More than 1 if the query repeats it."""


def word_scores(index: StemIndex, query: Query) -> WordScores:
    """Score every passage of the collection."""
    document, documents = index.passages.document, len(index.document_length)
    damping, document_damping = _damping(index.length), _damping(index.document_length)
    own, covered, of_document = (
        np.zeros(len(document)),
        np.zeros(len(document)),
        np.zeros(documents),
    )
    whole = 0.0
    for passages, times, stress in _terms(index, query):
        weight = stress * float(idf(len(document), len(passages)))
        whole += weight
        if len(passages):
            own[passages] += weight * _saturated(times, damping[passages])
            covered[passages] += weight
            firsts = np.flatnonzero(changes(document[passages]))
            holders, summed = document[passages[firsts]], np.add.reduceat(times, firsts)
            weight = stress * float(idf(documents, len(holders)))
            of_document[holders] += weight * _saturated(summed, document_damping[holders])
    return WordScores(own, of_document[document], covered / (whole or 1))


def pair_scores(index: StemIndex, query: Query, stem: Ints, holder: Ints, count: int) -> Floats:
    """Return what so many passages gain by stems that stand side by side as in the query.

    `stem` lists the passages' stems but stop words, in order, and `holder` says whose each is.
    """
    size = len(index.table)
    asked = [
        one * size + other for one, other in pairwise(query.stems) if ABSENT not in (one, other)
    ]
    pair = stem[:-1].astype(np.int64) * size + stem[1:]
    found = np.flatnonzero(np.isin(pair, asked) & (holder[:-1] == holder[1:]))
    _, first, times = np.unique(pair[found] * count + holder[found], True, return_counts=True)
    at = found[first]
    weight = PAIR_WEIGHT * (index.idf[stem[at]] + index.idf[stem[at + 1]]) / 2
    return np.bincount(holder[at], weight * _saturated(times, SATURATION), count).astype(float)


def _terms(index: StemIndex, query: Query) -> list[_Term]:
    nowhere = np.zeros(0, np.intp)
    repeats = Counter(query.stems)
    absent = [_Term(nowhere, nowhere, 1)] * repeats.pop(ABSENT, 0)
    stems = [_Term(*index.holding(stem), times**0.5) for stem, times in repeats.items()]
    exact = [
        _Term(*np.unique(term.passage, return_counts=True), 1)
        for term in query.phrases + query.identifiers
    ]
    return absent + stems + exact


def _damping(length: Ints | Floats) -> Floats:
    relative: Floats = length * len(length) / (length.sum() or 1)
    return SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative)


def _saturated(times: Ints, damping: Floats | float) -> Floats:
    return times * (SATURATION + 1) / (times + damping)
