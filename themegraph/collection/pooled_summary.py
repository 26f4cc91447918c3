"""One summary of several documents: of a collection, a topic, or the hits for a query."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.model.analysis import SummarySentence
from themegraph.model.concordance import Concordance, Standing
from themegraph.model.document import Span, Structure
from themegraph.summaries.coverage import SCORE_POWER, Budget, Pick, Pool, cover, mentions
from themegraph.summaries.selection import quote

FOCUS_GAIN = 4.0  # a sentence with all of a query's terms gains this many times more than with none


@dataclass(frozen=True)
class Source:
    text: str
    structure: Structure
    concordance: Concordance
    spans: Sequence[Span] | None = None
    """The stretches that may be quoted, or None for the whole text."""
    weight: float = 1.0
    """How much it counts against the other sources. One of weight 0 is not quoted."""


def summarize_across(
    sources: Sequence[Source], words: int, focus: Collection[str] = ()
) -> list[tuple[int, SummarySentence]]:
    """Sentences that stand alone, within `words`, best first, each with its source's index.

    `focus` holds a query's terms. If any sentence has one, only such sentences are quoted.
    """
    if not any(source.weight > 0 for source in sources):
        return []
    number_of: dict[str, int] = defaultdict(count().__next__)
    shared = [
        np.fromiter(map(number_of.__getitem__, source.concordance.terms), np.intp)
        for source in sources
    ]
    first = np.cumsum([0, *(len(source.concordance.sentence_score) for source in sources)])
    pool = _pooled(sources, shared, first, len(number_of))
    asked = {number_of[word] for term in focus for word in term.split() if word in number_of}
    picks = cover(_focused(pool, sorted(asked)), Budget(words, inf))

    quoted = []
    for rank, pick in enumerate(picks, 1):
        index = int(first.searchsorted(pick.sentence, side="right")) - 1
        source, own_words = sources[index], shared[index].tolist()
        own = Pick(pick.sentence - first[index], pick.score, [*map(own_words.index, pick.keywords)])
        quoted.append((index, quote(source.text, source.structure, source.concordance, own, rank)))
    return quoted


def _pooled(sources: Sequence[Source], shared: Sequence[Ints], first: Ints, words: int) -> Pool:
    """All the sentences. A word is as salient as it is on average, so shared words lead."""
    heaviest = max(source.weight for source in sources)
    scores, standings, sentences, terms = [], [], [], []
    salience = np.zeros(words)
    for source, numbers, before in zip(sources, shared, first[:-1], strict=True):
        own, weight = source.concordance, max(source.weight, 0) / heaviest
        inside = _inside(own, source.spans) & (weight > 0)
        # The order of the result would part a leaning sentence from the one that it leans on.
        quotable = inside & (own.sentence_standing == Standing.ALONE)
        standings.append(np.where(quotable, Standing.ALONE, Standing.NEVER))
        scores.append(weight * _to_one(own.sentence_score * quotable))
        sentence = own.sentence
        kept = inside[sentence]
        sentences.append(sentence[kept] + before)
        terms.append(numbers[own.word[kept]])
        # Squared, or words that every text uses in passing would pass for a common subject.
        present = np.bincount(own.word[kept], minlength=len(numbers)) > 0
        salience[numbers] += weight * present * own.salience.astype(float) ** 2
    return Pool(
        np.concatenate(scores),
        np.concatenate(standings),
        np.concatenate([source.concordance.sentence_words for source in sources]),
        *mentions(np.concatenate(sentences), np.concatenate(terms), words),
        _to_one(salience),
    )


def _inside(concordance: Concordance, spans: Sequence[Span] | None) -> Bools:
    """The sentences that lie wholly within a span."""
    inside = np.full(len(concordance.sentence_start), spans is None)
    for start, end in spans or ():
        first = concordance.sentence_start.searchsorted(start)
        inside[first : concordance.sentence_end.searchsorted(end, side="right")] = True
    return inside


def _focused(pool: Pool, asked: list[int]) -> Pool:
    """Favour the sentences with more of the query's words, and with its rarer ones."""
    hit = np.isin(pool.word, asked) & (pool.standing[pool.sentence] == Standing.ALONE)
    if not hit.any():
        return pool
    word, size = pool.word[hit], len(pool.score)
    rarity = np.log1p(size / np.bincount(word)[word])
    match = _to_one(np.bincount(pool.sentence[hit], rarity, size))
    return replace(
        pool,
        score=pool.score * FOCUS_GAIN ** ((match - 1) / SCORE_POWER),
        standing=np.where(match > 0, pool.standing, Standing.NEVER),
    )


def _to_one(values: Floats | Ints) -> Floats:
    """Scaled so that the largest is 1."""
    return values / (values.max(initial=0) or 1)
