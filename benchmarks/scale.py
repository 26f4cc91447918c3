"""python -m benchmarks.scale: a large collection's whole life, from `ingest` to its deletion."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import psutil

from benchmarks.reads import print_read_times
from benchmarks.tables import print_table
from benchmarks.texts import data_option, many_documents, many_sentences, word_count
from benchmarks.topics import PEER
from benchmarks.waiting import COLLECTIONS, STALE_COLLECTIONS, wait_until_none
from tests.stacks import Stack
from themegraph import Client
from themegraph.runtime.settings import usable_cores

NAME = "scale"
KINDS = {"short": (many_sentences, 100_000), "long": (many_documents, 10_000)}


@click.command()
@data_option
@click.option("--kind", type=click.Choice(list(KINDS)), default="short", show_default=True)
@click.option("--documents", "count", type=int, help="[default: 100,000 short, or 10,000 long]")
@click.option("--peer", help="A Python that has BERTopic, to be timed on a tenth of the texts.")
@click.option("--keep", type=click.Path(path_type=Path), help="Use this home, and delete nothing.")
def main(
    data: Path | None, kind: str, count: int | None, peer: str | None, keep: Path | None
) -> None:
    """Time a new stack on texts of about 25 words, or on documents of 1,000."""
    source, default_count = KINDS[kind]
    *documents, extra = source(data, 1 + (count or default_count))
    texts = [str(document["text"]) for document in documents]
    print(f"{len(texts):,} documents, {word_count(texts):,} words")
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "documents.jsonl")
        file.write_text("".join(json.dumps(document) + "\n" for document in documents))
        with Stack(keep or scratch).up(usable_cores()) as stack, stack.client() as client:
            print_table(["Step", "Seconds"], _growing(stack, client, file, extra))
            print_read_times(stack, NAME)
            print_table(["Part", "Peak resident MB"], _memory(stack))
            if not keep:
                print_table(["Step", "Seconds"], _deleting(stack, client))
        files = stack.home.glob("neo4j/data/databases/neo4j/**/*")  # which never shrink
        stored = sum(path.stat().st_size for path in files)
        print(f"\nThe store has {stored / len(texts):,.0f} bytes a document.")
    if peer:
        tenth = json.dumps(texts[: len(texts) // 10]).encode()
        step = _timed(
            "BERTopic on a tenth of them",
            lambda: subprocess.check_output([peer, PEER], input=tenth),
        )
        print_table(["Peer", "Seconds"], [step])


def _timed(step: str, work: Callable[[], object]) -> list[str]:
    started = time.perf_counter()
    work()
    return [step, f"{time.perf_counter() - started:.1f}"]


def _growing(
    stack: Stack, client: Client, file: Path, extra: dict[str, object]
) -> Iterator[list[str]]:
    def add_one() -> None:
        client.wait(client.submit(NAME, extra))
        until_fresh()

    until_fresh = partial(wait_until_none, stack, STALE_COLLECTIONS)
    yield _timed("`ingest`", lambda: stack.cli("ingest", file, "--collection", NAME))
    yield _timed("Then vectors and topics", until_fresh)
    time.sleep(5)
    yield _timed("One more document, until it has its topic", add_one)


def _deleting(stack: Stack, client: Client) -> Iterator[list[str]]:
    yield _timed("The request to delete it", lambda: client.delete_collection(NAME))
    yield _timed("Then until it is gone", lambda: wait_until_none(stack, COLLECTIONS))


def _memory(stack: Stack) -> Iterator[list[str]]:
    for part, pid in stack.status()["pids"].items():
        children = psutil.Process(pid).children(recursive=True)
        family = [pid, *(own.pid for own in children if own.status() != psutil.STATUS_ZOMBIE)]
        statuses = (Path(f"/proc/{own}/status").read_text() for own in family)
        peaks = (int(status.partition("VmHWM:")[2].split()[0]) / 1024 for status in statuses)
        yield [part, ", ".join(f"{peak:,.0f}" for peak in peaks)]


if __name__ == "__main__":
    main()
