"""Analysing many documents on every core, with results in input order and memory bounded."""

import multiprocessing
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from themegraph.errors import ThemegraphError
from themegraph.library import warm_up
from themegraph.model.document import Document
from themegraph.reading.sources import File
from themegraph_cli.layouts import OutputFormat

CHARACTERS_A_TASK = (
    50_000  # short texts travel together, or sending them would cost more than they do
)
TASKS_AHEAD = 16  # for each process


class Outcome(NamedTuple):
    id: str | None
    output: str
    error: ThemegraphError | None


def analyze_all(
    sources: Iterable[File | Document],
    options: Mapping[str, object],
    layout: OutputFormat,
    processes: int,
) -> Iterator[Outcome]:
    work = partial(_analyze_some, options, layout)
    tasks = _tasks(sources)
    first = list(islice(tasks, 2))
    if len(first) < 2 or processes == 1:
        yield from chain.from_iterable(map(work, chain(first, tasks)))
        return
    warm_up()
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pending: deque[Future[list[Outcome]]] = deque()
    pool = ProcessPoolExecutor(processes, context)
    try:
        for task in chain(first, tasks):
            pending.append(pool.submit(work, task))
            while pending and (pending[0].done() or len(pending) > TASKS_AHEAD * processes):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenProcessPool:
        raise ThemegraphError(
            "process_died", "A process died, likely for want of memory. Try --processes 1."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _tasks(sources: Iterable[File | Document]) -> Iterator[list[File | Document]]:
    task, size = [], 0
    for source in sources:
        task.append(source)
        size += len(source.text) if isinstance(source, Document) else CHARACTERS_A_TASK // 2
        if size >= CHARACTERS_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _analyze_some(
    options: Mapping[str, object], layout: OutputFormat, sources: list[File | Document]
) -> list[Outcome]:
    outcomes = []
    for source in sources:
        try:
            document = source.read() if isinstance(source, File) else source
            outcomes.append(Outcome(source.id, layout.write(document, options), None))
        except ThemegraphError as error:
            outcomes.append(Outcome(source.id, "", error))
    return outcomes
