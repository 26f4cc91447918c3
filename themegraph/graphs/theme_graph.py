"""ThemeRank's thematic text graph: edges from the words of a topic to its keywords."""

from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Floats, Ints, changes, place_in_group, runs
from themegraph.language.tokens import Tokens

MAX_SENTENCE_WORDS = 100  # pairs are quadratic in a sentence's useful words
MAX_FLOWS = 50_000  # a document's edges; those with the highest counts stay
_PAIRS_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class ThemeGraph:
    """A document's directed edges between words."""

    isf: Ints
    """By word: how many sentences contain it. Despite the paper's name it is no inverse."""
    source: Ints
    target: Ints
    count: Ints
    """By edge: how many sentences contain both words."""

    @property
    def weight(self) -> Floats:
        """By edge: the share of its source's sentences that contain its target too."""
        return self.count / self.isf[self.source]


def theme_graph(tokens: Tokens) -> ThemeGraph:
    """Return the graph whose edges are the pairs of words that share the most sentences."""
    word, sentence = tokens.term[tokens.useful], tokens.sentence[tokens.useful]
    isf = np.bincount(_distinct(sentence, word, tokens.words)[1], minlength=tokens.words)
    pieces = np.cumsum(place_in_group(sentence) % MAX_SENTENCE_WORDS == 0)
    pair, count = _pair_counts(*_distinct(pieces, word, tokens.words), tokens.words)

    frequent = np.flatnonzero(count * len(count) > count.sum())  # strictly above the mean
    if len(frequent) > MAX_FLOWS:
        frequent = np.sort(frequent[np.argsort(-count[frequent], kind="stable")[:MAX_FLOWS]])
    earlier, later = np.divmod(pair[frequent], tokens.words)
    forward = isf[later] > isf[earlier]  # on a tie, the edge points at the earlier word
    source, target = np.where(forward, earlier, later), np.where(forward, later, earlier)
    return ThemeGraph(isf, source, target, count[frequent])


def best_words(graph: ThemeGraph, themerank: Floats, top: int) -> Ints:
    """The keywords: by ThemeRank, then isf, so that short texts have some, then position."""
    return np.lexsort((-graph.isf, -themerank))[:top]


def _distinct(group: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each (group, word) once, sorted."""
    keys = np.sort(group.astype(np.int64) * words + word)
    return np.divmod(keys[changes(keys)], words)


def _pair_counts(group: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each pair of words that share a group, as `earlier * words + later`, and how often."""
    partners = place_in_group(group)  # each word pairs with those before it in its group
    pairs = np.empty(partners.sum(), np.uint32 if words < 2**16 else np.int64)
    done = np.cumsum(partners)
    slices = np.searchsorted(done, np.arange(0, len(pairs), _PAIRS_AT_ONCE), side="right")
    for first, end in zip(slices, [*slices[1:], len(word)], strict=False):
        later, lengths = np.arange(first, end), partners[first:end]
        keys = word[runs(later - lengths, lengths)] * words + np.repeat(word[later], lengths)
        pairs[done[end - 1] - len(keys) : done[end - 1]] = keys
    pairs.sort()
    firsts = np.flatnonzero(changes(pairs))
    return pairs[firsts].astype(np.int64), np.diff(firsts, append=len(pairs))
