"""Greedy weighted coverage: each next sentence is the one that adds the most for its length."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.model.concordance import Quotability

# A sentence gains (the weight of its words + WORD_WORTH * length) * score^0.25 / length^0.8.
WORD_WORTH = 0.25
SCORE_POWER = 0.25
LENGTH_POWER = 0.8
SHORTEST = 6  # words; a shorter sentence is charged for this many, and never fills up a budget
ECHO = 0.5  # each use of a word multiplies its weight by this much of its salience

REPEAT = 0.7  # of two sentences that share more of either one's words, the second is a repeat
RESTATED = 5  # words; a long sentence that takes in a shorter one than this is no repeat of it
COMPARED = 20  # the latest picks that hold each word, so that time stays linear

SPREAD = 0.8  # once a part has had its share of the summary, its sentences gain this much
USUAL_SENTENCE = 22  # words

FLOOR = 0.15  # a sentence must gain this share of the best one for which there was no room
ENDGAME = 60  # words; with less room, look ahead for the sentences that use it best
LOOKAHEAD = 8  # sentences
KEYWORDS = 4  # shown with each sentence

Candidate = tuple[int, float, int]
"""Quotability, negated gain and sentence: the smallest is the best."""

_ALONE, _AFTER_PREVIOUS, _FRAGMENT, _NEVER = map(int, Quotability)  # an Enum is slow in a loop


class Budget(NamedTuple):
    """The most that a summary may hold. Either limit may be infinite."""

    words: float
    sentences: float

    @property
    def expected_sentences(self) -> float:
        """About how many sentences it allows."""
        return min(self.sentences, self.words / USUAL_SENTENCE)


class Pick(NamedTuple):
    """A chosen sentence."""

    sentence: int
    score: float
    """Its gain when it was chosen."""
    keywords: list[int]
    """The words that earned it the most."""


@dataclass(frozen=True)
class SentencePool:
    """The sentences to choose from."""

    # Indexed by sentence.
    score: Floats
    level: Ints
    """Its `Quotability`."""
    length: Ints

    # Indexed by mention, as `distinct_mentions` gives them.
    sentence: Ints
    word: Ints

    # Indexed by word.
    salience: Floats

    part: Ints | None = None
    """By sentence: the part of the text that it is in, from 0. Choices spread over the parts."""


def distinct_mentions(sentence: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Return each (sentence, word) once, sorted, as two arrays. `words` is how many there are."""
    keys = sentence.astype(np.int64) * words + word
    keys.sort()
    return np.divmod(keys[changes(keys)], max(words, 1))


def choose_sentences(
    pool: SentencePool, budget: Budget, worst: Quotability = Quotability.ALONE
) -> list[Pick]:
    """Choose sentences within a budget, and return them best first.

    Less quotable ones, down to `worst`, are taken only when no better one is left. A repeat counts
    as a fragment, and a sentence that points back stands alone once the one before it is chosen.
    """
    draft = _Draft(pool, budget, int(worst))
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


def _discounts(part: Ints, score: Floats, budget: Budget) -> list[float]:
    """A part is due a share of the summary that follows its sentences' scores, not its length.

    So a meeting's subjects take turns, while a paper's introduction may give several sentences.
    """
    share = np.bincount(part, score) / (score.sum() or 1)
    due = np.maximum(share * min(budget.expected_sentences, len(score)), 1)
    discounts: list[float] = (SPREAD ** (1 / due)).tolist()
    return discounts


class _Draft:
    """The sentences chosen so far, those still waiting, and what each word is still worth."""

    def __init__(self, pool: SentencePool, budget: Budget, worst: int) -> None:
        self.pool, self.worst = pool, worst
        self.budget = self.room = budget.words
        self.floor = 0.0
        """The least gain that is still accepted."""
        self.rate = pool.score**SCORE_POWER / np.maximum(pool.length, SHORTEST) ** LENGTH_POWER
        """By sentence: what the worth of its words is multiplied by to give its gain."""
        self.first: list[int] = pool.sentence.searchsorted(np.arange(len(self.rate) + 1)).tolist()
        """By sentence: where its mentions start."""
        self.length: list[int] = pool.length.tolist()
        self.weight: list[float] = pool.salience.tolist()
        self.part = np.zeros(len(self.rate), np.intp) if pool.part is None else pool.part
        self.discount = [1.0] if pool.part is None else _discounts(pool.part, pool.score, budget)
        """By part: what each choice from it multiplies its weight by."""
        self.part_weight = [1.0] * len(self.discount)
        self.said: dict[int, list[int]] = {}
        """By word: the chosen sentences that have it."""
        self.picks: dict[int, Pick] = {}
        self.queue = self._candidates()

    def best_first(self) -> Iterator[Candidate]:
        """Take from the queue the sentences that fit and are good enough."""
        queue = self.queue
        while queue and queue[0][0] <= self.worst and -queue[0][1] >= self.floor:
            stale = level, _, sentence = heapq.heappop(queue)
            length = self.length[sentence]
            if sentence in self.picks or (self.floor and not SHORTEST <= length <= self.room):
                continue
            fresh = self._reconsidered(sentence, level) if self.picks else stale
            if fresh[0] > level or -fresh[1] < self.floor or (queue and fresh > queue[0]):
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
        part = self.part.item(sentence)
        self.part_weight[part] *= self.discount[part]
        after = sentence + 1
        if after < len(self.length) and self.pool.level.item(after) == _AFTER_PREVIOUS:
            heapq.heappush(self.queue, self._reconsidered(after, _ALONE))

    def _candidates(self) -> list[Candidate]:
        pool = self.pool
        worth = np.bincount(pool.sentence, pool.salience[pool.word], len(self.rate))
        loss = -(worth + WORD_WORTH * pool.length) * self.rate
        eligible = (pool.level <= self.worst).nonzero()[0]
        columns = (pool.level[eligible], loss[eligible], eligible)
        queue = list(zip(*(column.tolist() for column in columns), strict=True))
        heapq.heapify(queue)
        return queue

    def _reconsidered(self, sentence: int, level: int) -> Candidate:
        words = self._words(sentence)
        worth = sum(map(self.weight.__getitem__, words)) + WORD_WORTH * self.length[sentence]
        level = _FRAGMENT if self._repeats(words) else level
        gain = worth * self.rate.item(sentence) * self.part_weight[self.part.item(sentence)]
        return level, -gain, sentence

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
