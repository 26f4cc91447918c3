"""Search: BM25 over a collection's segments, with a bonus where the query's words are adjacent."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.language.stems import Query
from themegraph.model.document import Span
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.search import Search
from themegraph_cypher.collection import scoped
from themegraph_cypher.paging import place_of, ranked_page
from themegraph_cypher.questions.citations import quote
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.store import Row

SATURATION = 1.2  # BM25's k1
LENGTH_WEIGHT = 0.75  # BM25's b
PAIR_WEIGHT = 0.5
MAX_QUERY_STEMS = 64
MAX_HITS = 10_000
_SPARE_CANDIDATES = 300


class Match(NamedTuple):
    document_id: str
    span: Span
    score: float


def search(selection: Selection, question: Search) -> Page[Hit]:
    queries = selection.queries(question.q)
    wanted = min(place_of(question.cursor, 0) + question.limit + 1, MAX_HITS)
    matches, cursor = ranked_page(best_matches(selection, queries, wanted), question)
    return Page(items=hits(selection, matches, queries, question.words), next=cursor)


def hits(
    selection: Selection, matches: Sequence[Match], queries: list[Query], words: int
) -> list[Hit]:
    stems = {stem for query in queries for stem in query.stems}
    documents = selection.documents(match.document_id for match in matches)
    return [
        Hit(**vars(quote(document, stems, match.span, words)), score=match.score)
        for match in matches
        if (document := documents.get(match.document_id)) and document.has_segment(match.span)
    ]


def best_matches(selection: Selection, queries: list[Query], limit: int) -> list[Match]:
    collection = selection.collection
    weights = _weights(selection, queries)
    if not weights:
        return []
    pool = 2 * limit + _SPARE_CANDIDATES
    (found,) = selection.rows(
        "search/candidates",
        lucene=" ".join(phrase_clause(collection.name, stems) for stems in weights),
        settings=lucene_settings(selection, pool),
        needles=[scoped(collection.name, stems) for stems in weights],
        limit=pool,
    )
    segments = [segment for segment in found["segments"] if None not in segment]
    if not segments:
        return []
    ids, starts, ends, lengths, counts = zip(*segments, strict=True)
    count = np.array(counts, dtype=float)
    relative_length = np.array(lengths) * collection.segments / max(collection.stems, 1)
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative_length)[:, None]
    scores = (count * (SATURATION + 1) / (count + damping) * list(weights.values())).sum(axis=1)
    matches = map(Match, ids, zip(starts, ends, strict=True), scores.round(6).tolist())
    return sorted(matches, key=lambda match: (-match.score, match[:2]))[:limit]


def documents_with(selection: Selection, queries: list[Query]) -> frozenset[str]:
    """The ids of the documents that hold a query's words in a row."""
    if not queries:
        return frozenset()
    lucene = " ".join(phrase_clause(selection.collection.name, query.phrase) for query in queries)
    return frozenset(selection.rows("search/documents", lucene=lucene)[0]["ids"])


def phrase_clause(collection: str, stems: Sequence[str]) -> str:
    """Lucene syntax for these stems in a row. Between quotes, nothing else has a meaning."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", scoped(collection, stems))
    return f'"{escaped}"'


def lucene_settings(selection: Selection, limit: int) -> Row:
    """Lucene can skip ahead when it knows the limit, unless hits are then filtered out."""
    return {"limit": limit} if selection.ids is None else {}


def _weights(selection: Selection, queries: list[Query]) -> dict[tuple[str, ...], float]:
    """The idf of each stem that occurs, and a share of that for each adjacent pair."""
    stems = list(dict.fromkeys(stem for query in queries for stem in query.stems))
    idf = {stem: _idf(selection.whole, stem) for stem in stems[:MAX_QUERY_STEMS]}
    weights: dict[tuple[str, ...], float] = {(stem,): idf[stem] for stem in idf if idf[stem]}
    for pair in (pair for query in queries for pair in pairwise(query.phrase[:MAX_QUERY_STEMS])):
        if all(map(idf.get, pair)):
            weights[pair] = PAIR_WEIGHT * (idf[pair[0]] + idf[pair[1]]) / 2
    return weights


@lru_cache(maxsize=4096)
def _idf(selection: Selection, stem: str) -> float:
    """0 for a stem that no segment has."""
    lucene = phrase_clause(selection.collection.name, [stem])
    spread = selection.rows("search/spread", lucene=lucene)[0]["segments"]
    return spread and math.log((max(selection.collection.segments, spread) + 1) / (spread + 0.5))
