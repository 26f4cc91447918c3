"""Search: Lucene finds candidates, and the collection's own statistics rank them."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from themegraph.collection.citations import Match
from themegraph.collection.questions import search as ranking
from themegraph.language.parsing import parse_phrase
from themegraph.language.stems import Query, bare_words, query_of
from themegraph.model.http import Page
from themegraph.model.paging import place_of, ranked_page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.search import Search
from themegraph_cypher.collection import scoped
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.store import Row

_SPARE_CANDIDATES = 300


def search(selection: StoredSelection, question: Search) -> Page[Hit]:
    """Find the segments about a query, and quote each."""
    phrases, rest = ranking.phrases_and_rest(question.q)
    queries = _queries(selection, rest)
    stems = {stem for query in queries for stem in query.stems}
    wanted = min(place_of(question.cursor, 0) + question.limit + 1, ranking.MAX_HITS)
    if not phrases:
        matches, cursor = ranked_page(_best_matches(selection, queries, wanted), question)
        documents = selection.analysed(match.document_id for match in matches)
        return Page(items=ranking.hits(documents, matches, stems, question.words), next=cursor)

    indexed = selection.indexed
    terms = list(map(indexed.corpus.find, phrases))
    found = ranking.segments_mentioning(indexed, terms)
    if queries and found:  # the other words only change the order
        ids = frozenset(match.document_id for match in found)
        among = StoredSelection(selection.store, selection.collection, ids)
        found = ranking.with_scores_added(found, _best_matches(among, queries, 1000))
    matches, cursor = ranked_page(found, question)
    items = ranking.term_hits(indexed, matches, terms, stems, question.words)
    return Page(items=items, next=cursor)


def lucene_settings(selection: StoredSelection, limit: int) -> Row:
    """Lucene can skip ahead when it knows the limit, unless hits are then filtered out."""
    return {"limit": limit} if selection.ids is None else {}


def _queries(selection: StoredSelection, text: str) -> list[Query]:
    """A user's words, read in each of the collection's languages."""
    words = bare_words(text)
    languages = selection.collection.languages if words else []
    queries = (query_of(parse_phrase(words, language)) for language in languages)
    return [query for query in queries if query.phrase]


def _best_matches(selection: StoredSelection, queries: list[Query], limit: int) -> list[Match]:
    collection = selection.collection
    weights = ranking.stem_weights(queries, partial(_idf, selection.whole))
    if not weights:
        return []
    pool = 2 * limit + _SPARE_CANDIDATES
    (found,) = selection.rows(
        "search/candidates",
        lucene=" ".join(_phrase_clause(collection.name, stems) for stems in weights),
        settings=lucene_settings(selection, pool),
        needles=[scoped(collection.name, stems) for stems in weights],
        limit=pool,
    )
    segments = [ranking.CountedSegment(*row) for row in found["segments"] if None not in row]
    mean_stems = max(collection.stems, 1) / collection.segments
    return ranking.ranked_segments(segments, list(weights.values()), mean_stems)[:limit]


def _phrase_clause(collection: str, stems: Sequence[str]) -> str:
    """Lucene syntax for these stems in a row. Between quotes, nothing else has a meaning."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", scoped(collection, stems))
    return f'"{escaped}"'


@lru_cache(maxsize=4096)
def _idf(selection: StoredSelection, stem: str) -> float:
    lucene = _phrase_clause(selection.collection.name, [stem])
    (spread,) = selection.rows("search/spread", lucene=lucene)
    return ranking.idf(selection.collection.segments, spread["segments"])
