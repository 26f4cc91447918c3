"""Working on short texts together, since for one alone the cost is that of the calls."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from themegraph.errors import ThemegraphError

T = TypeVar("T")
R = TypeVar("R")

BATCH_CHARACTERS = 50_000  # a larger batch is no faster, and its arrays leave the processor's cache


def batches(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    """Yield runs of items that are within `BATCH_CHARACTERS` together. A longer item goes alone."""
    batch: list[T] = []
    total = 0
    for item in items:
        size = characters(item)
        if batch and total + size > BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch


def in_batches(
    work: Callable[[list[T]], Sequence[R]],
    items: Sequence[T],
    kind: Callable[[T], Hashable],
    characters: Callable[[T], int],
) -> list[R]:
    """Return a result for each item, in order. `work` is given batches of items of one kind."""
    places_by_kind: dict[Hashable, list[int]] = {}
    for place, item in enumerate(items):
        places_by_kind.setdefault(kind(item), []).append(place)
    results: dict[int, R] = {}
    for places in places_by_kind.values():
        for batch in batches(places, lambda place: characters(items[place])):
            results.update(zip(batch, work([items[place] for place in batch]), strict=True))
    return [results[place] for place in range(len(items))]


def attempt(work: Callable[[T], R], item: T) -> R | ThemegraphError:
    """Return what `work` makes of an item, or else the error that it raises."""
    try:
        return work(item)
    except ThemegraphError as error:
        return error.with_traceback(None)  # a kept traceback would keep the whole parse alive


def sparing(work: Callable[[list[T]], Sequence[R]], items: list[T]) -> list[R | ThemegraphError]:
    """Return `work(items)`. If that fails, each goes alone, and an error stands for its result."""
    results = attempt(work, items)
    if not isinstance(results, ThemegraphError):
        return list(results)
    return [results] if len(items) == 1 else [sparing(work, [item])[0] for item in items]


def past_errors(
    work: Callable[[list[T]], Sequence[R]], items: Sequence[T | ThemegraphError]
) -> list[R | ThemegraphError]:
    """Give `work` the items that are no errors, and return its results in their places."""
    results = iter(work([item for item in items if not isinstance(item, ThemegraphError)]))
    return [item if isinstance(item, ThemegraphError) else next(results) for item in items]
