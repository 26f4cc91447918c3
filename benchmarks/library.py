"""python -m benchmarks.library: `analyze` against YAKE, its start-up, and its use of two cores."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import click

from benchmarks.tables import print_table
from benchmarks.texts import CORPORA, data_option, first_words, many_documents, texts, word_count

COMMAND = [sys.executable, "-m", "themegraph_cli"]
ROUNDS = 8


def cpu_seconds(method: Callable[[str], object], documents: Sequence[str]) -> float:
    started = time.process_time()
    for text in documents:
        method(text)
    return time.process_time() - started


def against_yake(documents: list[str]) -> list[str]:
    """In a fresh process, each document once: no word has been seen before, bar the warm-up's.

    The two take turns, so that a change in the machine's speed touches both.
    """
    import yake

    import themegraph

    methods = [themegraph.analyze, yake.KeywordExtractor(top=10).extract_keywords]
    warm_up, documents = documents[:1], documents[1:]
    for method in methods:
        cpu_seconds(method, warm_up)
    rounds = [
        [cpu_seconds(method, documents[turn::ROUNDS]) for method in methods]
        for turn in range(ROUNDS)
    ]
    ours, theirs = (word_count(documents) / sum(seconds) for seconds in zip(*rounds, strict=True))
    return [f"{len(documents):,}", f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.1f}"]


def wall_seconds(*arguments: object, cores: set[int] | None = None) -> float:
    started = time.perf_counter()
    subprocess.run(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        check=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, cores)) if cores else None,
    )
    return time.perf_counter() - started


def _commands(data: Path | None, folder: Path, files: int) -> Iterator[list[str]]:
    page = folder / "page.txt"
    page.write_text(first_words(texts(data, "articles")[0], 500), encoding="utf-8")
    yield ["`themegraph --help`", f"{median(wall_seconds('--help') for _ in range(5)):.2f} s"]
    yield [
        "`analyze` of one page, cold",
        f"{median(wall_seconds('analyze', page) for _ in range(5)):.2f} s",
    ]
    for document in many_documents(data, files, words=2800):
        (folder / f"{document['id']}.txt").write_text(str(document["text"]), encoding="utf-8")
    cores = sorted(os.sched_getaffinity(0))
    arguments = ("analyze", folder, "--format", "jsonl", "--language", "en")
    one, two = (wall_seconds(*arguments, cores={*cores[:count]}) for count in (1, 2))
    yield [
        f"`analyze` of {files:,} files, two cores against one",
        f"{one / two:.2f} times ({one:.1f} s, {two:.1f} s)",
    ]


@click.command()
@data_option
@click.option("--files", default=2000, show_default=True)
def main(data: Path | None, files: int) -> None:
    def row(kind: str) -> list[str]:
        with ProcessPoolExecutor(1) as fresh:
            return [kind, *fresh.submit(against_yake, texts(data, kind)).result()]

    header = ["Words a CPU second", "Documents", "`analyze`", "YAKE", "Times"]
    print_table(header, map(row, CORPORA))
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Command", "Time"], _commands(data, Path(folder), files))


if __name__ == "__main__":
    main()
