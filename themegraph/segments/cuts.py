"""From the chance of a cut at each gap to cuts: each is the one that most lowers the expected Pk.

Pk lays a probe of fixed length on the text, and asks whether its two ends are in one segment. To
cut only where the chance is over a half would be silent wherever a change of subject is certain
and its exact place is not, as in most meetings.

A cut is named by the unit that follows it.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints

PROBE = 0.5  # a probe's length in expected segments, as Pk has it
SHORTEST_PROBE = 1.5  # in mean units, for a probe inside one unit learns nothing
PROBES_PER_SEGMENT = 12
EXACTNESS = 0.4  # the weight of a gap's own log-chance, against its neighbourhood's
CROWDING = 0.3  # the price of a doubtful cut right beside another
TOLERANCE = 0.02  # a cut whose worth is a toss-up is made
FEWEST = 0.55  # Pk rewards silence, so at least this share of the expected cuts are made
DIGITS = 9  # worths are rounded, so that ties break by position on every machine


class Cuts(NamedTuple):
    """Where to cut a run of units."""

    order: list[int]
    """The units before which to cut, best first."""
    advised: int
    """How many of them to make."""


def best_cuts(chances: Floats, place: Ints, bulk: Floats, divide: bool, factor: float) -> Cuts:
    """Rank enough cuts for `factor` times the advised number of segments.

    `chances` is indexed by gap. `place` and `bulk` are indexed by edge: the tokens before it, and
    how much lies before it as a multiple of the longest segment that is allowed. If `divide` is
    false, only the cuts that this limit forces are advised.
    """
    probes = _Probes(chances, place)
    order: list[int] = []
    fewest = max(1, round(FEWEST * chances.sum()))
    while divide and (len(order) < fewest or probes.worth.max() > -TOLERANCE):
        order.append(probes.cut(probes.best()))
    for first, end in pairwise([0, *sorted(order), len(place) - 1]):
        order += map(probes.cut, _forced_cuts(chances, bulk, first, end))
    advised = len(order)
    while len(order) < len(chances) and len(order) + 1.5 <= factor * (advised + 1):
        order.append(probes.cut(probes.best()))
    return Cuts(order, advised)


def _forced_cuts(chances: Floats, bulk: Floats, first: int, end: int) -> Iterator[int]:
    """Split an overlong segment at a likely gap near its middle, and its parts likewise."""
    waiting = [(first, end)]
    while waiting:
        first, end = waiting.pop(0)
        if bulk[end] - bulk[first] > 1 and end - first > 1:
            inside = bulk[first + 1 : end]
            balance = (inside - bulk[first]) * (bulk[end] - inside)
            merit = (chances[first : end - 1] + 1e-6) * balance
            cut = first + 1 + int(merit.round(DIGITS).argmax())
            waiting += [(first, cut), (cut, end)]
            yield cut


class _Probes:
    """Probes that lie evenly along a text, and what a cut at each gap would gain on them."""

    def __init__(self, chances: Floats, place: Ints) -> None:
        length, segments, units = place[-1] - place[0], chances.sum() + 1, len(place) - 1
        reach = length * min(max(PROBE / segments, SHORTEST_PROBE / units), 0.5)
        count = int(PROBES_PER_SEGMENT * segments)
        step = (length - reach) / count
        left = place[0] + step * np.arange(0.5, count)

        # By probe: the units at its ends, and how much likelier it is to span a cut than not to.
        self._left, self._right = place.searchsorted([left, left + reach], side="right") - 1
        log_uncut = np.concatenate([[0], np.log1p(-np.minimum(chances, 0.99)).cumsum()])
        uncut = np.exp(log_uncut[self._right] - log_uncut[self._left])
        self._gain = (1 - 2 * uncut) * (step / reach)
        self._crowding = CROWDING * (1 - chances) * (step / reach)  # by gap, for each shared probe

        # By gap: the range of the probes that span it.
        cut = np.arange(1, units)
        self._first, self._end = self._right.searchsorted(cut), self._left.searchsorted(cut)
        self.worth: Floats = EXACTNESS * np.log(2 * chances + 1e-6)
        gain_before = np.concatenate([[0], self._gain.cumsum()])
        self.worth += gain_before[self._end] - gain_before[self._first]

    def best(self) -> int:
        """Return the cut that is worth most."""
        return int(self.worth.round(DIGITS).argmax()) + 1

    def cut(self, unit: int) -> int:
        """Make a cut, and return it. The probes that span it have nothing more to give."""
        first, end = self._first.item(unit - 1), self._end.item(unit - 1)
        self.worth[unit - 1] = -np.inf
        if first < end:
            near = slice(self._left.item(first), self._right.item(end - 1))
            gain_before = np.concatenate([[0], self._gain[first:end].cumsum()])
            shared_first = np.maximum(self._first[near] - first, 0)
            shared_end = np.minimum(self._end[near], end) - first
            self.worth[near] -= gain_before[shared_end] - gain_before[shared_first]
            self.worth[near] -= self._crowding[near] * (shared_end - shared_first)
            self._gain[first:end] = 0
        return unit
