"""Greedy weighted coverage: each next sentence is the one that adds the most for its length."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.model.concordance import Standing

# A sentence gains (the weight of its words + WORD_WORTH * length) * score^0.25 / length^0.75.
WORD_WORTH = 0.25
SCORE_POWER = 0.25
LENGTH_POWER = 0.75
SHORTEST = 6  # words; a shorter sentence is charged for this many, and never fills up a budget
ECHO = 0.5  # each use of a word multiplies its weight by this much of its salience

REPEAT = 0.7  # of two sentences that share more of either one's words, the second is a repeat
RESTATED = 5  # words; a long sentence that takes in a shorter one than this is no repeat of it
COMPARED = 20  # the latest picks that hold each word, so that time stays linear

FLOOR = 0.15  # a sentence must gain this share of the best one for which there was no room
ENDGAME = 60  # words; with less room, look ahead for the sentences that use it best
LOOKAHEAD = 8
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
    draft = _Draft(pool, budget.words, int(worst))
    while len(draft.picks) < budget.sentences:
        looks_ahead = draft.room <= ENDGAME and budget.sentences == np.inf
        shortlist = list(islice(draft.best_first(), LOOKAHEAD if looks_ahead else 1))
        if not shortlist:
            break
        draft.add(shortlist.pop(_first_of_best_fill(shortlist, draft.length, draft.room)))
        for candidate in shortlist:
            heapq.heappush(draft.queue, candidate)
    return list(draft.picks.values())


def _first_of_best_fill(shortlist: list[Candidate], length: list[int], room: float) -> int:
    """A knapsack: the place in the list of the best sentence of the best set that fits."""
    fills: dict[int, tuple[float, int]] = {}  # by words used: the loss, and the first member
    for place, (_, loss, sentence) in enumerate(shortlist):
        words = length[sentence]
        if place and words < SHORTEST:
            continue
        for used, (so_far, first) in [(0, (0.0, place)), *fills.items()]:
            if used + words <= room:
                fill = (so_far + loss * words, first)
                fills[used + words] = min(fill, fills.get(used + words, fill))
    return min(fills.values())[1]


class _Draft:
    """The sentences chosen so far, those still waiting, and what each word is still worth."""

    def __init__(self, pool: Pool, words: float, worst: int) -> None:
        self.pool, self.worst = pool, worst
        self.budget = self.room = words
        self.floor = 0.0
        self.rate = pool.score**SCORE_POWER / np.maximum(pool.length, SHORTEST) ** LENGTH_POWER
        self.first: list[int] = pool.sentence.searchsorted(np.arange(len(self.rate) + 1)).tolist()
        self.length: list[int] = pool.length.tolist()
        self.weight: list[float] = pool.salience.tolist()
        self.said: dict[int, list[int]] = {}
        """By word: the chosen sentences that have it."""
        self.picks: dict[int, Pick] = {}
        self.queue = self._candidates()

    def best_first(self) -> Iterator[Candidate]:
        """Take from the queue the sentences that fit and are good enough."""
        queue = self.queue
        while queue and queue[0][0] <= self.worst and -queue[0][1] >= self.floor:
            stale = standing, _, sentence = heapq.heappop(queue)
            length = self.length[sentence]
            if sentence in self.picks or (self.floor and not SHORTEST <= length <= self.room):
                continue
            fresh = self._reconsidered(sentence, standing) if self.picks else stale
            if fresh[0] > standing or -fresh[1] < self.floor or (queue and fresh > queue[0]):
                heapq.heappush(queue, fresh)  # gains only fall, so the rest need no fresh look yet
            elif length <= self.room:
                yield fresh
            elif length <= self.budget:
                self.floor = -fresh[1] * FLOOR

    def add(self, candidate: Candidate) -> None:
        _, loss, sentence = candidate
        words = self._words(sentence)
        keywords = sorted(words, key=self.weight.__getitem__, reverse=True)[:KEYWORDS]
        self.picks[sentence] = Pick(sentence, -loss, keywords)
        self.room -= self.length[sentence]
        for word in words:
            self.said[word] = [*self.said.get(word, ()), sentence][-COMPARED:]
            self.weight[word] *= ECHO * self.pool.salience.item(word)
        after = sentence + 1
        if after < len(self.length) and self.pool.standing.item(after) == _LEANING:
            heapq.heappush(self.queue, self._reconsidered(after, _ALONE))

    def _candidates(self) -> list[Candidate]:
        pool = self.pool
        worth = np.bincount(pool.sentence, pool.salience[pool.word], len(self.rate))
        loss = -(worth + WORD_WORTH * pool.length) * self.rate
        eligible = (pool.standing <= self.worst).nonzero()[0]
        columns = (pool.standing[eligible], loss[eligible], eligible)
        queue = list(zip(*(column.tolist() for column in columns), strict=True))
        heapq.heapify(queue)
        return queue

    def _reconsidered(self, sentence: int, standing: int) -> Candidate:
        words = self._words(sentence)
        worth = sum(map(self.weight.__getitem__, words)) + WORD_WORTH * self.length[sentence]
        standing = _FRAGMENT if self._repeats(words) else standing
        return standing, -worth * self.rate.item(sentence), sentence

    def _repeats(self, words: list[int]) -> bool:
        holders = [self.said[word] for word in words if word in self.said]
        if len(holders) <= REPEAT * len(words) and len(holders) < RESTATED:
            return False
        return any(
            shared > REPEAT * len(words)
            or (shared >= RESTATED and shared > REPEAT * (self.first[old + 1] - self.first[old]))
            for old, shared in Counter(chain.from_iterable(holders)).items()
        )

    def _words(self, sentence: int) -> list[int]:
        words: list[int] = self.pool.word[self.first[sentence] : self.first[sentence + 1]].tolist()
        return words
