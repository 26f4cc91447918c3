"""Which passages are hits for a query, and in what order: by words and meaning together."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, place_in_group
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.ranking.neighbours import (
    POOL,
    best_first,
    lent_by_neighbours,
    like_the_leaders,
)
from themegraph.collection.ranking.query import Query
from themegraph.collection.ranking.relevance import Evidence, about_the_query
from themegraph.collection.ranking.stem_index import StemIndex
from themegraph.collection.ranking.word_scores import pair_scores, word_scores
from themegraph.collection.topics.matrices import unit_rows

MOST_LISTED = 10_000

# The weights are in units of the cosine of meanings. docs/accuracy.md says what chose them.
WORD_WEIGHT = 0.5  # of the best BM25
DOCUMENT_SHARE = 0.4  # of either score, that is the whole document's
IDENTIFIER_WEIGHT = 3.0  # divided by the number of the query's other words, and at most 1
NEIGHBOUR_WEIGHT = 0.7
USUAL_COSINE = 0.4  # what the best match by words is taken to have, while it has no vector
REPEAT_POWER = -0.5  # a document's second hit keeps 71% of its score, and its fourth half


class RankedPassages(NamedTuple):
    """The best hits, in order."""

    passage: Ints
    score: Floats
    by_meaning: Bools
    """Whether it has none of the query's words."""
    total: int
    """How many hits there are, listed or not."""


def ranked_passages(index: StemIndex, query: Query, chosen: Bools) -> RankedPassages:
    """Rank the hits among the chosen documents."""
    allowed, is_enough = _allowed(index.passages, query, chosen)
    evidence = _evidence(index, query, allowed)
    is_hit = allowed if is_enough else about_the_query(index.passages, query, evidence, allowed)
    passage = best_first(evidence.score, np.flatnonzero(is_hit), MOST_LISTED)
    score = evidence.score[passage]
    if len(passage):
        pool = passage[:POOL]
        score[:POOL] = _second_look(index, query, pool, score[:POOL], evidence.best_bm25)
    score = _with_repeats_lowered(score, index.passages.document[passage]).round(6)
    order = np.lexsort((passage, -score))
    by_meaning = evidence.coverage[passage[order]] == 0
    return RankedPassages(passage[order], score[order], by_meaning, int(is_hit.sum()))


def _allowed(passages: PassageIndex, query: Query, chosen: Bools) -> tuple[Bools, bool]:
    """The passages that have the exact terms that a hit needs, and whether there are any such."""
    allowed = chosen[passages.document]
    needed = [phrase.passage for phrase in query.phrases]
    if query.identifiers and not (query.other_words or needed):
        needed = [np.concatenate([name.passage for name in query.identifiers])]
    for holders in needed:
        allowed &= np.bincount(holders, minlength=len(passages)) > 0
    return allowed, bool(needed)


def _evidence(index: StemIndex, query: Query, allowed: Bools) -> Evidence:
    passages, words = index.passages, word_scores(index, query)
    best, best_document = (float((own * allowed).max(initial=0)) or 1 for own in words[:2])
    by_words = _in_context(words.own / best, words.of_document / best_document)
    cosine, by_meaning = None, USUAL_COSINE * by_words
    if (vector := passages.vector_of(query.text)) is not None:
        cosine = passages.products(vector)
        whole = passages.document_products(cosine)[passages.document]
        by_meaning = np.where(passages.scale > 0, _in_context(cosine, whole).clip(0), by_meaning)
    score = by_meaning + WORD_WEIGHT * by_words
    for name in query.identifiers:
        score[name.passage] += min(1, IDENTIFIER_WEIGHT / max(query.other_words, 1))
    return Evidence(score, cosine, words.coverage, best)


def _in_context(own: Floats, of_document: Floats) -> Floats:
    return (1 - DOCUMENT_SHARE) * own + DOCUMENT_SHARE * of_document


def _second_look(
    index: StemIndex, query: Query, pool: Ints, score: Floats, best_bm25: float
) -> Floats:
    """The scores of the best passages, raised by the order of their words and by each other."""
    stem, holder, _ = index.stems_in(pool)
    kept = index.table.is_content[stem]
    stem, holder = stem[kept], holder[kept]
    score = score + WORD_WEIGHT * pair_scores(index, query, stem, holder, len(pool)) / best_bm25

    stems, column = np.unique(stem, return_inverse=True)
    counts = sparse.csr_array((np.ones(len(stem)), (holder, column)), (len(pool), len(stems)))
    counts.data = (1 + np.log(counts.data)) * index.idf[stems[counts.indices]]
    words, meanings = unit_rows(counts), index.passages.unit_vectors(pool)
    by_words = (words @ words.T).toarray()
    score = score + like_the_leaders(score, by_words)
    likeness = by_words + np.einsum("ij,kj->ik", meanings, meanings)
    return score + NEIGHBOUR_WEIGHT * lent_by_neighbours(score, likeness)


def _with_repeats_lowered(score: Floats, document: Ints) -> Floats:
    """One long document should not fill the first page."""
    order = np.lexsort((-score, document))
    place = np.empty(len(order))
    place[order] = place_in_group(document[order])
    return np.asarray(score * (1 + place) ** REPEAT_POWER)
