"""From the chances of spans to cuts: each one is the cut that most lowers the expected Pk.

The likeliest segmentation would be silent wherever a change of subject is certain and its exact
place is not, as in most meetings.
"""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints

WHOLE = 0.4  # a text that is one segment with this chance is left whole
FEWEST = 0.8  # any other gets at least this share of the cuts that the model expects
TOLERANCE = 0.1  # and more, while a cut's worth is above minus this
PROBE = 0.45  # the length of a probe, in expected segments
PROBES_PER_SEGMENT = 12
EXACTNESS = 0.1  # the weight of a gap's own log-chance, against its neighbourhood's
CROWDING = 0.3  # the price of a doubtful cut beside another
DIGITS = 9  # worths are rounded, so that ties break by position on every machine


class Cuts(NamedTuple):
    order: list[int]
    """The units before which to cut, best first."""
    advised: int
    """How many of them to make."""


def best_cuts(chances: Floats, place: Ints, factor: float) -> Cuts:
    """Enough cuts for `factor` times the advised segments. `place` is each edge's token."""
    whole, chance = chances[0, -1], chances.sum(axis=0)[1:-1]
    expected = max(chance.sum() / max(1 - whole, 1e-9), 1)  # given that there is any cut
    crosses, gain = _probes(chances, place, expected + 1)
    worth = gain @ crosses + EXACTNESS * np.log(chance + 1e-9)
    crowding = CROWDING * (1 - chance)

    order: list[int] = []
    advised = 0 if whole >= WHOLE else None
    while len(order) < len(chance):
        gap = int(worth.round(DIGITS).argmax())
        if advised is None and len(order) + 0.5 > FEWEST * expected and worth[gap] < -TOLERANCE:
            advised = len(order)
        if advised is not None and len(order) + 1.5 > factor * (advised + 1):
            break
        order.append(gap + 1)
        crossed = crosses[:, gap].nonzero()[0]
        settled = crosses[crossed]
        worth -= gain[crossed] @ settled + crowding * settled.sum(axis=0)
        worth[gap], crosses[crossed] = -np.inf, 0
    return Cuts(order, len(order) if advised is None else advised)


def _probes(chances: Floats, place: Ints, segments: float) -> tuple[Floats, Floats]:
    """Pk's probes, spread evenly: the gaps that each crosses, and the gain from cutting it.

    Each probe is weighted so that those which cross one gap add up to 1.
    """
    length, count = place[-1] - place[0], int(PROBES_PER_SEGMENT * segments)
    reach = PROBE * length / segments
    step = (length - reach) / count
    left = place[0] + step * np.arange(0.5, count)
    first, last = place.searchsorted([left, left + reach], side="right") - 1
    together = chances.cumsum(axis=0)[:, ::-1].cumsum(axis=1)[:, ::-1][first, last + 1]
    gap = np.arange(1, len(place) - 1)
    crosses = (first[:, None] < gap) & (gap <= last[:, None])
    return crosses * (step / reach), 1 - 2 * together
