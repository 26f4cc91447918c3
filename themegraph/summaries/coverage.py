"""Greedy weighted coverage: each next sentence is the one that adds the most for its length."""

import heapq
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.concordance import Standing

# A sentence gains (the salience of its words + WORD_WORTH * length) * score^0.3 / length^0.75.
WORD_WORTH = 0.25
SCORE_POWER = 0.3
LENGTH_POWER = 0.75
SHORTEST = 8  # words; a shorter sentence is charged for this many, and never fills up a budget
ECHO = 0.5  # each use of a word multiplies its weight by this much of its salience
REPEAT = 0.7  # a sentence with a larger share of its words already said is a repeat
FLOOR = 0.2  # a sentence must gain this share of the best one for which there was no room
COMPARED = 12  # so is one that has that share of the words of one of this many latest picks,
RESTATED = 5  # if they are at least this many
KEYWORDS = 4

Candidate = tuple[int, float, int]
"""Standing, negated gain and sentence: the smallest is the best."""

_ALONE, _LEANING, _FRAGMENT, _NEVER = map(int, Standing)  # an Enum is slow in a loop


class Budget(NamedTuple):
    words: float
    sentences: float
    """Either may be infinite."""


class Pick(NamedTuple):
    sentence: int
    score: float
    keywords: list[int]
    """The words that earned it the most."""


@dataclass(frozen=True)
class Pool:
    """The sentences to choose from."""

    # Indexed by sentence.
    score: Floats
    standing: Ints
    length: Ints

    # Indexed by mention, as `mentions` gives them.
    sentence: Ints
    word: Ints

    # Indexed by word.
    salience: Floats


def mentions(sentence: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each (sentence, word) once, sorted."""
    keys = sentence.astype(np.int64) * words + word
    keys.sort()
    return np.divmod(keys[changes(keys)], max(words, 1))


def cover(pool: Pool, budget: Budget, worst: Standing = Standing.ALONE) -> list[Pick]:
    """The chosen sentences, best first.

    Those of a lower standing, down to `worst`, are taken only when no better one is left. A repeat
    stands as a fragment does, and a leaning sentence stands alone once the one before it is chosen.
    """
    summary = _Summary(pool)
    queue = summary.candidates(worst)
    room, floor = budget.words, 0.0
    while queue and len(summary.picks) < budget.sentences:
        standing, loss, sentence = heapq.heappop(queue)
        length = summary.length[sentence]
        if standing > worst or -loss < floor:
            break
        if sentence in summary.picks or length > budget.words:
            continue
        if floor and not SHORTEST <= length <= room:
            continue
        fresh = summary.reconsidered(sentence, standing)
        if fresh[0] > standing or -fresh[1] < floor or (queue and fresh > queue[0]):
            heapq.heappush(queue, fresh)  # gains only fall, so the rest need no fresh look yet
        elif length > room:
            floor = -fresh[1] * FLOOR
        else:
            summary.add(sentence, -fresh[1])
            room -= length
            if summary.leans(sentence + 1):
                heapq.heappush(queue, summary.reconsidered(sentence + 1, _ALONE))
    return list(summary.picks.values())


class _Summary:
    """The sentences chosen so far, and what each word is still worth."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self.rate = pool.score**SCORE_POWER / np.maximum(pool.length, SHORTEST) ** LENGTH_POWER
        self.first: list[int] = pool.sentence.searchsorted(np.arange(len(self.rate) + 1)).tolist()
        self.length: list[int] = pool.length.tolist()
        self.weight: list[float] = pool.salience.tolist()
        self.salience = self.weight.copy()
        self.said: set[int] = set()
        self.latest: deque[set[int]] = deque(maxlen=COMPARED)
        self.picks: dict[int, Pick] = {}

    def candidates(self, worst: Standing) -> list[Candidate]:
        pool = self.pool
        worth = np.bincount(pool.sentence, pool.salience[pool.word], len(self.rate))
        loss = -(worth + WORD_WORTH * pool.length) * self.rate
        eligible = np.flatnonzero(pool.standing <= int(worst))
        columns = (pool.standing[eligible], loss[eligible], eligible)
        queue = list(zip(*(column.tolist() for column in columns), strict=True))
        heapq.heapify(queue)
        return queue

    def reconsidered(self, sentence: int, standing: int) -> Candidate:
        words = self._words(sentence)
        worth = sum(map(self.weight.__getitem__, words)) + WORD_WORTH * self.length[sentence]
        said = self.said.intersection(words)
        repeats = len(said) > REPEAT * len(words) or (
            len(said) >= RESTATED
            and any(len(said & old) > REPEAT * len(old) for old in self.latest)
        )
        return _FRAGMENT if repeats else standing, -worth * self.rate.item(sentence), sentence

    def leans(self, sentence: int) -> bool:
        return sentence < len(self.length) and self.pool.standing.item(sentence) == _LEANING

    def add(self, sentence: int, gain: float) -> None:
        words = self._words(sentence)
        keywords = sorted(words, key=self.weight.__getitem__, reverse=True)[:KEYWORDS]
        self.picks[sentence] = Pick(sentence, gain, keywords)
        self.said.update(words)
        if len(words) >= RESTATED:
            self.latest.append(set(words))
        for word in words:
            self.weight[word] *= ECHO * self.salience[word]

    def _words(self, sentence: int) -> list[int]:
        words: list[int] = self.pool.word[self.first[sentence] : self.first[sentence + 1]].tolist()
        return words
