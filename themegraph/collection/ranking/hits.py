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
from themegraph.collection.ranking.relevance import MatchEvidence, about_the_query
from themegraph.collection.ranking.stem_index import TITLE_WEIGHT, StemIndex
from themegraph.collection.ranking.word_scores import pair_scores, word_scores
from themegraph.collection.topics.matrices import unit_rows

MOST_LISTED = 10_000

# The weights are in units of the cosine of meanings. docs/search.md says what they were chosen on.
# The best BM25 is worth from 0.3 in a query of 4 stems to 0.6 in one of 10. The best match of a few
# words is often by chance, while the encoder blurs a long query.
QUERY_STEMS, WORD_WEIGHT = (4, 10), (0.3, 0.6)
USUAL_COSINE = 0.4  # what the best match by words is taken to have, while it has no vector
DOCUMENT_SHARE = 0.55  # of either score, that is the whole document's
OPENING_SHARE = 0.35  # of a document's meaning, that is its first passage's
LUCK_POWER = -0.025  # of a document's passages: among a hundred, one matches by luck
# A passage with this share of a query of so many stems is its source, and may score this many
# times as much by words as the best of other documents.
SOURCE_COVERAGE, SOURCE_STEMS, SOURCE_LEAD = 0.9, 4, 3.0
IDENTIFIER_WEIGHT = 3.0  # divided by the number of the query's other words, and at most 1
SECOND_LOOK_WEIGHT = 0.7
REPEAT_POWER = -0.7  # a document's second hit keeps 62% of its score, and its third 46%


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
        score[:POOL] = _second_look(index, query, passage[:POOL], evidence)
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


def _evidence(index: StemIndex, query: Query, allowed: Bools) -> MatchEvidence:
    passages, words = index.passages, word_scores(index, query)
    rivals = allowed & ~_sources(passages, query, words.coverage)
    best, best_document = (float((own * rivals).max(initial=0)) or 1 for own in words[:2])
    by_words = _blend(words.own / best, words.of_document / best_document, DOCUMENT_SHARE)
    by_words = by_words.clip(max=SOURCE_LEAD)
    cosine, by_meaning = None, USUAL_COSINE * by_words
    if (vector := passages.vector_of(query.text)) is not None:
        cosine = passages.products(vector)
        opening = cosine[passages.first[:-1]]
        whole = _blend(passages.document_products(cosine), opening, OPENING_SHARE)
        in_context = _blend(cosine, whole[passages.document], DOCUMENT_SHARE)
        by_meaning = np.where(passages.scale > 0, in_context.clip(0), by_meaning)
    word_weight = float(np.interp(len(query.stems), QUERY_STEMS, WORD_WEIGHT))
    score = by_meaning + word_weight * by_words
    score *= (np.diff(passages.first) ** LUCK_POWER)[passages.document]
    for name in query.identifiers:
        score[name.passage] += min(1, IDENTIFIER_WEIGHT / max(query.other_words, 1))
    return MatchEvidence(score, cosine, words.coverage, word_weight / best, rivals)


def _sources(passages: PassageIndex, query: Query, coverage: Floats) -> Bools:
    """The passages of the documents that a query seems to be taken from.

    Those would dwarf all other matches, so the others are not measured against them.
    """
    is_source = np.zeros(len(passages.catalog), bool)
    if len(set(query.stems)) >= SOURCE_STEMS:
        is_source[passages.document[coverage >= SOURCE_COVERAGE]] = True
    return is_source[passages.document]


def _blend(one: Floats, other: Floats, share_of_other: float) -> Floats:
    return np.asarray((1 - share_of_other) * one + share_of_other * other)


def _second_look(index: StemIndex, query: Query, pool: Ints, evidence: MatchEvidence) -> Floats:
    """The scores of the best passages, raised by the order of their words and by each other."""
    stem, holder, _ = index.stems_in(pool)
    stem, holder = (column[index.table.is_content[stem]] for column in (stem, holder))
    pairs = pair_scores(index, query, stem, holder, len(pool))
    score = evidence.score[pool] + evidence.bm25_worth * pairs

    counts = sparse.csr_array((np.ones(len(stem)), (holder, stem)), (len(pool), len(index.table)))
    counts += TITLE_WEIGHT * index.table.of_title[index.passages.document[pool]]
    worth = index.idf[counts.indices] * index.table.is_content[counts.indices]
    counts.data = (1 + np.log(counts.data)) * worth
    words, meanings = unit_rows(counts), index.passages.unit_vectors(pool)
    # Any two hits are near in meaning, so their words tell them apart better.
    likeness = (words @ words.T).toarray() + np.einsum("ij,kj->ik", meanings, meanings) / 2
    score = score + SECOND_LOOK_WEIGHT * like_the_leaders(score, likeness)
    return np.asarray(score + SECOND_LOOK_WEIGHT * lent_by_neighbours(score, likeness))


def _with_repeats_lowered(score: Floats, document: Ints) -> Floats:
    """One long document should not fill the first page."""
    order = np.lexsort((-score, document))
    place = np.empty(len(order))
    place[order] = place_in_group(document[order])
    return np.asarray(score * (1 + place) ** REPEAT_POWER)
