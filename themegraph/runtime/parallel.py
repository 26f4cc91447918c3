"""Working on many items in several processes, with results in order and memory bounded."""

import gc
import multiprocessing
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import chain, islice
from typing import TypeVar

from threadpoolctl import threadpool_limits

from themegraph.errors import Option, ThemegraphError
from themegraph.runtime.batches import batches

T = TypeVar("T")
R = TypeVar("R")

TASKS_AHEAD = 16  # for each process


def in_processes(
    work: Callable[[list[T]], list[R]],
    items: Iterable[T],
    characters: Callable[[T], int],
    processes: int,
    load: Callable[[], None],
) -> Iterator[R]:
    """Yield each item's result, in order. `work` takes a batch of items, and gives their results.

    A small job is done in this process. `load` is called before other processes start, so that
    they share what it loads.
    """
    tasks = batches(items, characters)
    first = list(islice(tasks, 2)) if processes > 1 else []
    if len(first) < 2:
        yield from chain.from_iterable(map(work, chain(first, tasks)))
        return
    load()
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pending: deque[Future[list[R]]] = deque()
    pool = ProcessPoolExecutor(processes, context, initializer=dedicate_process)
    try:
        for task in chain(first, tasks):
            pending.append(pool.submit(work, task))
            while pending and (pending[0].done() or len(pending) > TASKS_AHEAD * processes):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool:
        raise ThemegraphError(
            "process_died",
            "A process died, likely for want of memory. Lower ",
            Option("processes"),
            " to 1.",
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def dedicate_process() -> None:
    """Set up a process that is ours alone: it uses one core, and collects garbage seldom."""
    threadpool_limits(1)
    gc.freeze()
    gc.set_threshold(50_000)  # arrays make little garbage
