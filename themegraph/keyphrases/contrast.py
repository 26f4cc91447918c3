"""Each segment's own phrases: central to it, and rarer in its neighbours."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Floats, Ints, changes, place_in_group
from themegraph.keyphrases.candidates import Candidates
from themegraph.keyphrases.model import DIGITS

PHRASES_A_SEGMENT = 5
SHORTLIST = 12
NESTED_MENTION = 0.4  # of a whole one
# Log odds for each e-fold of the measure, beside the ranker's opinion of the phrase's form.
CENTRALITY = 1.5  # its mentions here
SEVERAL_WORDS = 0.6  # more for each e-fold, since a longer phrase recurs less
NEIGHBOURS = 1.0  # this segment's share of its mentions here and next door
EVERYWHERE = 0.6  # this segment's share of all its mentions
LATENESS = 0.15  # how far into the segment it first comes


class Own(NamedTuple):
    """What one segment mentions."""

    best: list[int]
    """Its phrases, best first. None is a part of another."""
    apart: list[int]
    """Those of them that share no word, for its label."""
    counts: dict[int, int]
    """The mentions of its best phrases, and of the document's."""


def own_phrases(
    found: Candidates, form: Floats, opening: Ints, keyphrases: list[int], wanted: Bools
) -> list[Own]:
    """Return what each `wanted` segment mentions, given the first token of each.

    The work is on cells: one for each phrase in each segment that has it.
    """
    stride = len(opening) + 1  # one spare, so that adjacent keys are always one phrase's
    keys = found.phrase * stride + opening.searchsorted(found.last, side="right") - 1
    keys, mention = np.divmod(np.sort(keys * len(keys) + np.arange(len(keys))), len(keys))
    new = changes(keys)
    cell, keys, debut = new.cumsum() - 1, keys[new], mention[new]
    phrase, segment = np.divmod(keys, stride)
    count = np.bincount(cell)
    weight = np.bincount(cell, np.where(found.whole[mention], 1, NESTED_MENTION))

    adjacent = keys[1:] - keys[:-1] == 1
    nearby = count.copy()
    nearby[1:] += adjacent * count[:-1]
    nearby[:-1] += adjacent * count[1:]
    first = found.first[debut]
    merit = (
        form[phrase]
        + (CENTRALITY + SEVERAL_WORDS * (first < found.last[debut])) * np.log(weight)
        + NEIGHBOURS * np.log(count / nearby)
        + EVERYWHERE * np.log(count / found.count[phrase])
        - LATENESS * np.log(first - opening[segment] + 10)
    )

    order = np.lexsort((-merit.round(DIGITS), segment.astype(np.min_scalar_type(stride))))
    short = order[(place_in_group(segment[order]) < SHORTLIST) & wanted[segment[order]]]
    listed = [
        *zip(
            phrase[short].tolist(), count[short].tolist(), found.content(phrase[short]), strict=True
        )
    ]
    edges = segment[short].searchsorted(np.arange(stride)).tolist()
    owns = [own_of(listed[first:end]) for first, end in pairwise(edges)]

    shared = found.marked(keyphrases)[phrase] & wanted[segment]
    for number, place, mentions in np.array([phrase, segment, count]).T[shared].tolist():
        owns[place].counts[number] = mentions
    return owns


def own_of(shortlist: list[tuple[int, int, frozenset[int]]]) -> Own:
    """From phrases, best first, each with its count and its words."""
    own = Own([], [], {})
    taken: list[frozenset[int]] = []
    used: set[int] = set()
    for phrase, count, words in shortlist:
        if used.isdisjoint(words):
            own.apart.append(phrase)
        elif any(words <= other or words >= other for other in taken):
            continue
        own.best.append(phrase)
        own.counts[phrase] = count
        taken.append(words)
        used |= words
        if len(taken) == PHRASES_A_SEGMENT:
            break
    return own
