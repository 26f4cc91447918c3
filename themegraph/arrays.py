"""Names for the NumPy arrays that the stages pass on, and the idioms that they share."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property, reduce
from itertools import accumulate, pairwise
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]

_Items = TypeVar("_Items", bound=list[Any] | NDArray[Any])
_Array = TypeVar("_Array", bound=NDArray[Any])


def runs(starts: Ints, lengths: Ints) -> Ints:
    """The ranges `start .. start + length`, one after another."""
    shifts = (starts - (lengths.cumsum() - lengths)).repeat(lengths)
    positions: Ints = shifts + np.arange(len(shifts))
    return positions


def changes(values: NDArray[Any]) -> Bools:
    """True at the first value, and wherever a value differs from the one before it."""
    changed = np.empty(len(values), dtype=bool)
    changed[:1] = True
    changed[1:] = values[1:] != values[:-1]
    return changed


def place_in_group(groups: Ints) -> Ints:
    """Each item's position among its equal neighbours: 7 7 9 9 9 gives 0 1 0 1 2."""
    position = np.arange(len(groups))
    return position - np.maximum.accumulate(position * changes(groups))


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


class Partition:
    """Items that lie side by side in parts, as the sentences of several texts do.

    Part i has the items from `edges[i]` up to `edges[i + 1]`, and may be empty. Nothing that is
    computed for one part depends on another, not even in its last digit.
    """

    def __init__(self, edges: Ints) -> None:
        self.edges = edges
        self.size: Ints = edges[1:] - edges[:-1]
        """By part."""

    @classmethod
    def of(cls, sizes: Iterable[int]) -> Self:
        """Return the partition whose parts have these sizes."""
        return cls(np.array([0, *accumulate(sizes)]))

    def __len__(self) -> int:
        return len(self.size)

    @cached_property
    def part(self) -> Ints:
        """By item: the part that it is in."""
        return self.spread(np.arange(len(self)))

    @cached_property
    def place(self) -> Ints:
        """By item: its position within its part."""
        return np.arange(self.edges[-1]) - self.spread(self.edges[:-1])

    def spread(self, by_part: _Array) -> _Array:
        """Return by item the value of its part. Parts are along the last axis."""
        return by_part.repeat(self.size, axis=-1)  # type: ignore[return-value]

    def among(self, items: Ints) -> "Partition":
        """Return these items' own partition. They must be in the order of their parts."""
        return Partition(self.part[items].searchsorted(np.arange(len(self.edges))))

    def split(self, values: _Items) -> list[_Items]:
        """Return each part's own values."""
        return [values[first:end] for first, end in pairwise(self.edges.tolist())]  # type: ignore[misc]

    def sum(self, values: NDArray[Any]) -> Floats:
        """Return by part the sum of its items' values."""
        return np.bincount(self.part, values, len(self)).astype(float, copy=False)

    def count(self, marks: Bools) -> Ints:
        """Return by part how many of its items are marked."""
        before = marks.nonzero()[0].searchsorted(self.edges)
        return before[1:] - before[:-1]

    def max(self, values: NDArray[Any], initial: float) -> NDArray[Any]:
        """Return by part the greatest of its items' values and `initial`."""
        greatest = np.full(len(self), initial, values.dtype)
        np.maximum.at(greatest, self.part, values)
        return greatest

    def first(self, marks: Bools) -> Ints:
        """Return by part its first marked item, or its very first if it has none."""
        marked = np.concatenate([marks.nonzero()[0], self.edges[-1:]])
        first = marked[marked.searchsorted(self.edges[:-1])]
        return np.where(first < self.edges[1:], first, self.edges[:-1])

    def previous(self, marks: Bools) -> Bools:
        """Return by item whether the item before it, in its own part, is marked."""
        shifted = np.empty(len(marks) + 1, bool)
        shifted[1:] = marks
        shifted[self.edges] = False
        return shifted[:-1]

    def next(self, marks: Bools) -> Bools:
        """Return by item whether the item after it, in its own part, is marked."""
        shifted = np.empty(len(marks) + 1, bool)
        shifted[:-1] = marks
        shifted[self.edges] = False
        return shifted[1:]


def weighted_sum(weights: Iterable[float], rows: Iterable[NDArray[Any]]) -> Floats:
    """Return the sum of the rows, each times its weight.

    They are added one by one. A matrix product's last digits would depend on the length of the
    rows, and on the number of BLAS threads.
    """
    terms = np.array(list(rows), dtype=float)
    terms *= np.array(list(weights))[:, None]
    total: Floats = reduce(np.add, terms)
    return total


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
