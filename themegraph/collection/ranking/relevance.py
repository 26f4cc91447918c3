"""Which passages are about a query at all. A ranking alone would offer the least bad of any."""

import math
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.ranking.query import ABSENT, Query

# The nearest passage to a query on another subject is seldom nearer than this. It comes nearer by
# chance in a larger collection, and for a longer query. docs/search.md has the measurements.
LEAST_CHANCE, CHANCE_OF_ONE, CHANCE_A_DECADE = 0.29, 0.18, 0.06
SHORT_QUERY, LONG_QUERY, CHANCE_A_STEM = 3, 10, 0.01
COVERAGE_WORTH = 0.2  # what having all the query's words adds to a passage's cosine
LEEWAY = 0.03  # once one passage is beyond chance, others may fall short by this much
SHARE_OF_BEST = 0.4  # of the best score, below which a passage is no hit for some of the words
HALF, ALL = 0.5, 0.999


class MatchEvidence(NamedTuple):
    """What speaks for each passage of a collection."""

    score: Floats
    cosine: Floats | None
    """Of its meaning and the query's. It is None if the ranking goes by words alone."""
    coverage: Floats
    """The share of the query's words that it has, each weighed by its idf."""
    bm25_worth: float
    """What a point of BM25 adds to a score."""
    rivals: Bools
    """Those that set the standard. A document that the query was taken from does not."""


def about_the_query(
    passages: PassageIndex, query: Query, evidence: MatchEvidence, allowed: Bools
) -> Bools:
    """Tell which of the allowed passages are hits.

    There are none unless one is surely about the query. Then a passage is a hit if it has all the
    words, or if it scores well and has some of the words or much of the meaning.
    """
    score, cosine, coverage, _, rivals = evidence
    has_all, is_related = coverage >= ALL, coverage > 0
    if cosine is None:
        is_sure = is_related & (query.stems.count(ABSENT) <= HALF * len(query.stems))
    else:
        chance = _chance(passages, query)
        is_near = cosine + COVERAGE_WORTH * coverage >= chance
        is_sure = has_all | np.where(passages.scale > 0, is_near, coverage >= HALF)
        is_related |= cosine >= chance - LEEWAY
    for name in query.identifiers:
        is_sure[name.passage] = True
    if not (is_sure & allowed).any():
        return np.zeros(len(allowed), bool)
    scores_well = score >= SHARE_OF_BEST * score[rivals].max(initial=0)
    return np.asarray(allowed & (has_all | (is_related & scores_well)))


def _chance(passages: PassageIndex, query: Query) -> float:
    """One document's passages are alike, so the size lies between the two counts."""
    size = math.sqrt(len(passages) * len(passages.catalog))
    further_stems = min(max(len(query.stems), SHORT_QUERY), LONG_QUERY) - SHORT_QUERY
    by_size = max(LEAST_CHANCE, CHANCE_OF_ONE + CHANCE_A_DECADE * math.log10(size))
    return by_size + CHANCE_A_STEM * further_stems
