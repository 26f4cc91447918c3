"""One summary of several documents: of a collection, a topic, or the hits for a query."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from themegraph.analysis import SummarySentence
from themegraph.concordance import Concordance
from themegraph.document import Span, Structure
from themegraph.summaries.coverage import Budget, Pool, cover, mentions
from themegraph.summaries.selection import quote


@dataclass(frozen=True)
class Source:
    text: str
    structure: Structure
    concordance: Concordance
    spans: Sequence[Span] | None = None
    """The stretches that may be quoted, or None for the whole text."""
    weight: float = 1.0


def summarize_across(
    sources: Sequence[Source], words: int, focus: Collection[str] = ()
) -> list[tuple[int, SummarySentence]]:
    """Sentences within `words`, best first, each with the index of its source."""
    if not sources:
        return []
    number: dict[str, int] = {}
    first = np.cumsum([0, *(len(source.concordance.sentence_score) for source in sources)])
    merits, sentences, terms = [], [], []
    for source, before in zip(sources, first, strict=False):
        kept = source.concordance
        shared = np.array([number.setdefault(term, len(number)) for term in kept.terms], np.intp)
        inside = np.full(len(kept.sentence_score), source.spans is None)
        for start, end in source.spans or ():
            inside |= (kept.sentence_start >= start) & (kept.sentence_end <= end)
        merits.append(kept.sentence_score * inside * source.weight)
        sentences.append(kept.sentence + before)
        terms.append(shared[kept.word])
    merit = np.concatenate(merits)
    sentence, word = mentions(np.concatenate(sentences), np.concatenate(terms), len(number))
    weight = np.bincount(word, merit[sentence])
    weight[[number[term] for term in focus if term in number]] += weight.max(initial=0)
    length = np.concatenate([source.concordance.sentence_words for source in sources])
    quoted, names = [], list(number)
    for rank, pick in enumerate(
        cover(Pool(merit, length, sentence, word, weight), Budget(words, inf)), 1
    ):
        index = int(np.searchsorted(first, pick.sentence, side="right")) - 1
        source, own = sources[index], pick._replace(sentence=pick.sentence - first[index])
        quoted.append(
            (index, quote(source.text, source.structure, source.concordance, own, rank, names))
        )
    return quoted
