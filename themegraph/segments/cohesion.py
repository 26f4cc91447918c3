"""The default segmenter: the runs of paragraphs with the highest modularity."""

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.language.tokens import Tokens
from themegraph.options import Options

WINDOW = 200
COST_OF_A_CUT = 0.02


def cohesive_starts(tokens: Tokens, options: Options) -> Ints:
    """The first sentence of each segment, ascending from 0."""
    opens = changes(tokens.block)
    opens[1:] &= ~tokens.in_heading[:-1]
    units = np.flatnonzero(opens)
    unit = (np.cumsum(opens) - 1)[tokens.sentence[tokens.useful]]
    word = tokens.term[tokens.useful]
    starts: list[int] = []
    for first in range(0, len(units), WINDOW):
        size = min(WINDOW, len(units) - first)
        inside = slice(*np.searchsorted(unit, [first, first + size]))
        links = _links(unit[inside] - first, word[inside], size)
        cost = COST_OF_A_CUT * 2**-options.granularity
        starts += [first + start for start in _most_modular(links, cost)]
    return units[starts]


def split_long_segments(tokens: Tokens, starts: Ints, max_words: int) -> Ints:
    """These starts, and more, so that no segment of several sentences is over `max_words`."""
    cuts, words = set(starts.tolist()), 0
    for sentence, length in enumerate(tokens.sentence_words.tolist()):
        if sentence in cuts or words + length > max_words:
            cuts.add(sentence)
            words = 0
        words += length
    return np.array(sorted(cuts))


def _links(unit: Ints, word: Ints, units: int) -> Floats:
    words, word = np.unique(word, return_inverse=True)
    used = np.zeros((units, len(words)))
    used[unit, word] = 1
    used *= np.log1p(units / used.sum(axis=0))
    links: Floats = used @ used.T
    np.fill_diagonal(links, 0)
    return links / (links.sum() or 1)


def _most_modular(links: Floats, cost: float) -> list[int]:
    degree = links.sum(axis=0)
    total = np.pad((links - np.outer(degree, degree)).cumsum(0).cumsum(1), (1, 0))
    score = total.diagonal()[:, None] + total.diagonal() - 2 * total - cost
    best, previous = np.zeros(len(total)), [0]
    for end in range(1, len(total)):
        totals = best[:end] + score[end, :end]
        previous.append(int(totals.argmax()))
        best[end] = totals[previous[end]]
    starts = [previous[-1]]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]
