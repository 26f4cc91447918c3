"""A list of good phrases that do not repeat each other."""

import heapq
import math
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats
from themegraph.keyphrases.candidates import Candidates
from themegraph.language.lexicon import Pos

SPARE_CANDIDATES = 20
# In log odds.
HOLDING = 0.1  # for holding a chosen phrase
HELD = 0.4  # for being a part of one
SAME_MENTIONS = 0.8  # more, times the share of the shorter one's mentions that the longer has
SAME_NAME = 1.2  # more, for a surname beside the full name
SHARED_WORDS = 0.3  # times the share of its words that a chosen phrase has
_PROPN = int(Pos.PROPN)


class Choice(NamedTuple):
    """A candidate that was picked, with its count and the identities of its words."""

    phrase: int
    mentions: int
    words: frozenset[int]
    merit: float
    """Less its overlap with the phrases before it."""


class _Rival(NamedTuple):
    phrase: int
    mentions: int
    words: frozenset[int]
    merit: float
    name: bool
    predicate: bool


def varied(found: Candidates, merit: Floats, top: int) -> list[list[Choice]]:
    """Return each text's best phrases, best first.

    Each pays for its greatest overlap with an earlier one.
    """
    texts = found.text_phrases
    shortlist = np.lexsort((-merit, texts.part))[texts.place < 2 * top + SPARE_CANDIDATES]
    rivals = map(
        _Rival,
        shortlist.tolist(),
        found.count[shortlist].tolist(),
        found.content(shortlist),
        merit[shortlist].tolist(),
        (found.words.kind[found.last[found.leader[shortlist]]] == _PROPN).tolist(),
        found.is_predicate[shortlist].tolist(),
    )
    return [_chosen(own, top) for own in texts.among(shortlist).split(list(rivals))]


def _chosen(rivals: list[_Rival], top: int) -> list[Choice]:
    queue = [(-rival.merit, place) for place, rival in enumerate(rivals)]
    chosen: list[Choice] = []
    taken: list[_Rival] = []
    # A merit can only fall, so a phrase that still leads once it has paid is the best.
    while queue and len(chosen) < top:
        place = heapq.heappop(queue)[1]
        rival = rivals[place]
        prices = [
            _price(rival, other) for other in taken if not rival.words.isdisjoint(other.words)
        ]
        value = rival.merit - max(prices) if prices else rival.merit
        if queue and (-value, place) > queue[0]:
            heapq.heappush(queue, (-value, place))
        elif value > -math.inf:
            chosen.append(Choice(rival.phrase, rival.mentions, rival.words, value))
            if not rival.predicate:  # "can't run payroll" leaves room for "payroll"
                taken.append(rival)
    return chosen


def _price(one: _Rival, chosen: _Rival) -> float:
    if one.words == chosen.words or (one.words < chosen.words and one.mentions <= chosen.mentions):
        return math.inf  # it never occurs without the chosen one
    if not (one.words < chosen.words or one.words > chosen.words):
        return SHARED_WORDS * len(one.words & chosen.words) / len(one.words)
    shared = min(one.mentions, chosen.mentions) / max(one.mentions, chosen.mentions)
    nesting = HELD if one.words < chosen.words else HOLDING
    return nesting + SAME_MENTIONS * shared + SAME_NAME * (one.name and chosen.name)
