"""Names for the NumPy arrays that the stages pass on, and the idioms that they share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start .. start + length`, one after another."""
    before = np.cumsum(lengths) - lengths
    positions: Ints = np.repeat(starts - before, lengths) + np.arange(lengths.sum())
    return positions


def changes(values: NDArray[Any]) -> Bools:
    """True at the first value, and wherever a value differs from the one before it."""
    changed = np.ones(len(values), dtype=bool)
    changed[1:] = values[1:] != values[:-1]
    return changed


def place_in_group(groups: Ints) -> Ints:
    """Each item's position among its equal neighbours: 7 7 9 9 9 gives 0 1 0 1 2."""
    position = np.arange(len(groups))
    return position - np.maximum.accumulate(np.where(changes(groups), position, 0))


def by_first_appearance(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order of first appearance, and each item's index among them.

    Values are small and not negative, such as the numbers of terms or of communities.
    """
    first = np.full(int(values.max(initial=-1)) + 1, len(values))
    np.minimum.at(first, values, np.arange(len(values)))
    order = np.argsort(first)
    return order[: np.count_nonzero(first < len(values))], np.argsort(order)[values]
