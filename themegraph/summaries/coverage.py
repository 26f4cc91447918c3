"""Greedy weighted coverage: each next sentence is the one that adds the most for its length."""

import heapq
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes

SHORTEST = 8  # words; a shorter sentence is charged for this many
LENGTH_POWER = 0.7
REPEAT = 0.25  # a sentence with a smaller share of its weight still unsaid is a repeat


class Budget(NamedTuple):
    words: float
    sentences: float


class Pick(NamedTuple):
    sentence: int
    score: float
    words: Ints
    """Its words, those that earned it the most first."""


@dataclass(frozen=True)
class Pool:
    """The sentences to choose from."""

    merit: Floats
    length: Ints
    """By sentence."""
    sentence: Ints
    word: Ints
    """By mention, as `mentions` gives them."""
    weight: Floats
    """By word."""


def mentions(sentence: Ints, word: Ints, words: int) -> tuple[Ints, Ints]:
    """Each (sentence, word) once, sorted."""
    keys = np.sort(sentence.astype(np.int64) * words + word)
    return np.divmod(keys[changes(keys)], max(words, 1))


def cover(pool: Pool, budget: Budget) -> list[Pick]:
    """The chosen sentences, best first. Those without merit are never chosen."""
    size = len(pool.merit)
    first = np.searchsorted(pool.sentence, np.arange(size + 1))
    rate = pool.merit / np.maximum(pool.length, SHORTEST) ** LENGTH_POWER
    whole = np.bincount(pool.sentence, pool.weight[pool.word], size)
    queue = [(-gain, s) for s, gain in enumerate((whole * rate).tolist()) if gain > 0]
    heapq.heapify(queue)
    unsaid, room = pool.weight.copy(), budget.words
    picks: list[Pick] = []
    while queue and len(picks) < budget.sentences:
        _, sentence = heapq.heappop(queue)
        if pool.length[sentence] > room:
            continue
        words = pool.word[first[sentence] : first[sentence + 1]]
        news = unsaid[words].sum()
        if news < REPEAT * whole[sentence]:
            continue
        entry = (-float(news * rate[sentence]), sentence)
        if queue and entry > queue[0]:  # gains only fall, so the others need no fresh look yet
            heapq.heappush(queue, entry)
            continue
        picks.append(Pick(sentence, -entry[0], words[np.argsort(-unsaid[words], kind="stable")]))
        unsaid[words] = 0
        room -= pool.length[sentence]
    return picks
