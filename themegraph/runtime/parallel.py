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

T = TypeVar("T")
R = TypeVar("R")

CHARACTERS_A_TASK = 50_000  # short texts travel together, or sending them would cost the most
TASKS_AHEAD = 16  # for each process


def in_processes(
    work: Callable[[T], R],
    items: Iterable[T],
    characters: Callable[[T], int],
    processes: int,
    load: Callable[[], None],
) -> Iterator[R]:
    """Yield `work(item)` for each item, in order. A small job is done in this process.

    `load` is called before other processes start, so that they share what it loads.
    """
    if processes == 1:
        yield from map(work, items)
        return
    tasks = _tasks(items, characters)
    first = list(islice(tasks, 2))
    if len(first) < 2:
        yield from map(work, chain.from_iterable(first))
        return
    load()
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pending: deque[Future[list[R]]] = deque()
    pool = ProcessPoolExecutor(processes, context, initializer=dedicate_process)
    try:
        for task in chain(first, tasks):
            pending.append(pool.submit(_work_through, work, task))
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


def _tasks(items: Iterable[T], characters: Callable[[T], int]) -> Iterator[list[T]]:
    task, size = [], 0
    for item in items:
        task.append(item)
        size += characters(item)
        if size >= CHARACTERS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _work_through(work: Callable[[T], R], task: list[T]) -> list[R]:
    return [work(item) for item in task]
