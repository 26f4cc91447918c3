"""Search: BM25 over a collection's segments, with a bonus where the query's words are adjacent.

Words in double quotes are a term, which every hit must mention.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.citations import Match, quote, quote_mentions
from themegraph.collection.corpus import Mentions
from themegraph.collection.quotes import find_stems
from themegraph.collection.selection import AnalysedDocument, Selection
from themegraph.language.mentions import spelt_words
from themegraph.language.stems import Query
from themegraph.model.questions.citations import Hit

SATURATION = 1.2  # BM25's k1
LENGTH_WEIGHT = 0.75  # BM25's b
PAIR_WEIGHT = 0.5
MAX_QUERY_STEMS = 64
MAX_HITS = 10_000

_QUOTED = re.compile('["“”„]([^"“”„]*)["“”]')


class CountedSegment(NamedTuple):
    """A segment that may be a hit, with how often it holds each stem or pair that is sought."""

    document_id: str
    start: int
    end: int
    stems: int
    counts: list[int]


def phrases_and_rest(query: str) -> tuple[list[str], str]:
    """Split a query into its quoted terms and its other words. An unpaired quote is text."""
    phrases = [phrase for phrase in _QUOTED.findall(query) if spelt_words(phrase)]
    return list(dict.fromkeys(phrases)), _QUOTED.sub(" ", query)


def idf(segments: int, holding: int) -> float:
    """Return BM25's weight of what so many of the segments hold, or 0 if none does."""
    return holding and math.log((max(segments, holding) + 1) / (holding + 0.5))


def stem_weights(
    queries: Sequence[Query], idf_of: Callable[[str], float]
) -> dict[tuple[str, ...], float]:
    """Return the idf of each stem that occurs, and a share of that for each adjacent pair."""
    stems = list(dict.fromkeys(stem for query in queries for stem in query.stems))
    own = {stem: idf_of(stem) for stem in stems[:MAX_QUERY_STEMS]}
    weights: dict[tuple[str, ...], float] = {(stem,): own[stem] for stem in own if own[stem]}
    for pair in (pair for query in queries for pair in pairwise(query.phrase[:MAX_QUERY_STEMS])):
        if all(map(own.get, pair)):
            weights[pair] = PAIR_WEIGHT * (own[pair[0]] + own[pair[1]]) / 2
    return weights


def ranked_segments(
    segments: Sequence[CountedSegment], weights: Sequence[float], mean_stems: float
) -> list[Match]:
    """Score segments by BM25, best first."""
    if not segments:
        return []
    ids, starts, ends, lengths, counts = zip(*segments, strict=True)
    scores = _bm25(np.array(counts), np.array(lengths) / mean_stems, weights)
    return _best_first(map(Match, ids, zip(starts, ends, strict=True), scores.tolist()))


def segments_mentioning(selection: Selection, terms: Sequence[Mentions]) -> list[Match]:
    """Rank every chosen segment that mentions all the terms."""
    catalog, corpus = selection.catalog, selection.corpus
    spans, document = catalog.segment_spans, catalog.segment_document
    opening = (document.astype(np.int64) << 32) + spans[:, 0]
    counts = np.zeros((len(spans), len(terms)), np.intp)
    for column, mentions in enumerate(terms):
        place = (mentions.document.astype(np.int64) << 32) + corpus.words.start[mentions.first]
        counts[:, column] = np.bincount(opening.searchsorted(place, "right") - 1, None, len(spans))
    weights = [idf(len(spans), holding) for holding in np.count_nonzero(counts, axis=0).tolist()]
    found = np.flatnonzero(counts.all(axis=1) & selection.chosen[document])
    if not len(found):
        return []
    length = spans[:, 1] - spans[:, 0]
    scores = _bm25(counts[found], length[found] / length.mean(), weights)
    rows = zip(document[found].tolist(), spans[found].tolist(), scores.tolist(), strict=True)
    return _best_first(
        Match(catalog.ids[number], (start, end), score) for number, (start, end), score in rows
    )


def with_scores_added(matches: Sequence[Match], others: Sequence[Match]) -> list[Match]:
    """Rank matches again, each with its score in another ranking added."""
    more = {match[:2]: match.score for match in others}
    return _best_first(
        match._replace(score=round(match.score + more.get(match[:2], 0), 6)) for match in matches
    )


def hits(
    documents: Mapping[str, AnalysedDocument],
    matches: Sequence[Match],
    stems: set[str],
    words: int,
) -> list[Hit]:
    """Quote each segment where it best shows the stems. One that has just changed is left out."""
    return [
        Hit(**vars(quote(document, stems, match.span, words)), score=match.score)
        for match in matches
        if (document := documents.get(match.document_id)) and document.has_segment(match.span)
    ]


def term_hits(
    selection: Selection,
    matches: Sequence[Match],
    terms: Sequence[Mentions],
    stems: set[str],
    words: int,
) -> list[Hit]:
    """Quote each segment where it mentions the terms, and mark the query's other words too."""
    corpus, number_of = selection.corpus, selection.catalog.number_of
    documents, found = selection.read(number_of[match.document_id] for match in matches), []
    for document_id, (start, end), score in matches:
        if document := documents.get(number := number_of[document_id]):
            own = [mentions.of(number) for mentions in terms]
            offsets = [corpus.words.start[mentions.first] for mentions in own]
            inside = [m[(start <= at) & (at < end)] for m, at in zip(own, offsets, strict=True)]
            cited = quote_mentions(document, corpus, inside, (start, end), words)
            text, language = document.analysis.text, document.analysis.language
            span = (cited.start, cited.end)
            others = [
                (first, last)
                for first, last, _ in find_stems(text, document.concordance, language, span, stems)
                if not any(first < b and a < last for a, b in cited.matches)
            ]
            found.append(
                Hit(**vars(cited) | {"matches": sorted(cited.matches + others)}, score=score)
            )
    return found


def _bm25(counts: Ints, relative_length: Floats, weights: Sequence[float]) -> Floats:
    """`counts` is indexed by segment and by what is sought."""
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative_length)[:, None]
    scores: Floats = (counts * (SATURATION + 1) / (counts + damping) * weights).sum(axis=1)
    return scores.round(6)


def _best_first(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: (-match.score, match[:2]))
