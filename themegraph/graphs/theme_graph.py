"""ThemeRank's thematic text graph: edges from the words of a topic to its keywords."""

from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Floats, Ints, Partition, changes, place_in_group, runs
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


def theme_graphs(tokens: Tokens) -> list[ThemeGraph]:
    """Return each text's graph, whose edges are the pairs of words that share most sentences."""
    word, sentence = tokens.term[tokens.useful], tokens.sentence[tokens.useful]
    isf = np.bincount(_distinct(sentence, word, tokens.words)[1], minlength=tokens.words)
    pieces = (place_in_group(sentence) % MAX_SENTENCE_WORDS == 0).cumsum()
    pair, count = _pair_counts(*_distinct(pieces, word, tokens.words), tokens.words)

    words = tokens.text_words
    pairs = Partition(pair.searchsorted(words.edges * tokens.words))
    mean = pairs.sum(count) / np.maximum(pairs.size, 1)
    frequent = (count > pairs.spread(mean)).nonzero()[0]
    earlier, later = np.divmod(pair[frequent], tokens.words)
    forward = isf[later] > isf[earlier]  # on a tie, the edge points at the earlier word
    source, target = np.where(forward, earlier, later), np.where(forward, later, earlier)
    columns = (words.place[source], words.place[target], count[frequent])
    return list(map(_capped, words.split(isf), *map(pairs.among(frequent).split, columns)))


def best_words(graph: ThemeGraph, themerank: Floats, top: int) -> Ints:
    """The keywords: by ThemeRank, then isf, so that short texts have some, then position."""
    return np.lexsort((-graph.isf, -themerank))[:top]


def _capped(isf: Ints, source: Ints, target: Ints, count: Ints) -> ThemeGraph:
    kept: slice | Ints = slice(None)
    if len(count) > MAX_FLOWS:
        kept = np.sort(np.argsort(-count, kind="stable")[:MAX_FLOWS])
    return ThemeGraph(isf, source[kept], target[kept], count[kept])


def _distinct(group: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each (group, word) once, sorted."""
    keys = np.sort(group.astype(np.int64) * words + word)
    return np.divmod(keys[changes(keys)], words)


def _pair_counts(group: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each pair of words that share a group, as `earlier * words + later`, and how often."""
    partners = place_in_group(group)  # each word pairs with those before it in its group
    pairs = np.empty(partners.sum(), np.uint32 if words < 2**16 else np.int64)
    done = partners.cumsum()
    slices = done.searchsorted(np.arange(0, len(pairs), _PAIRS_AT_ONCE), side="right")
    for first, end in zip(slices, [*slices[1:], len(word)], strict=False):
        later, lengths = np.arange(first, end), partners[first:end]
        keys = word[runs(later - lengths, lengths)] * words + word[later].repeat(lengths)
        pairs[done[end - 1] - len(keys) : done[end - 1]] = keys
    pairs.sort()
    equal = Partition(np.concatenate([changes(pairs).nonzero()[0], [len(pairs)]]))
    return pairs[equal.edges[:-1]].astype(np.int64), equal.size
