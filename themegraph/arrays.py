"""Names for the NumPy arrays that the stages pass on, and the idioms that they share."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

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
    position = np.arange(len(values))
    earliest = np.empty(int(values.max(initial=-1)) + 1, np.intp)
    earliest[values] = position
    np.minimum.at(earliest, values, position)
    first = earliest[values]
    is_first = first == position
    return values[is_first], (is_first.cumsum() - 1)[first]


class Table:
    """Rows that are only ever added to, in amortised constant time."""

    def __init__(self, rows: NDArray[Any]) -> None:
        self.rows = self._room = rows

    def extend(self, rows: NDArray[Any]) -> None:
        """Add rows at the end."""
        used, needed = len(self.rows), len(self.rows) + len(rows)
        if needed > len(self._room):
            self._room = np.empty((2 * needed, *rows.shape[1:]), self.rows.dtype)
            self._room[:used] = self.rows
        self._room[used:needed] = rows
        self.rows = self._room[:needed]


@contextmanager
def on_one_thread() -> Iterator[None]:
    """BLAS shares out even small products, and its idle threads then spin on the other cores."""
    with _blas_lock, _thread_pools().limit(limits=1):
        yield


_blas_lock = threading.RLock()  # the limit is the whole process's, and must be put back as it was
_thread_pools = cache(ThreadpoolController)
