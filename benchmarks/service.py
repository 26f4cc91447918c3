"""python -m benchmarks.service: `ingest` against PyTextRank on the same cores, and latency."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import click
import psutil

from benchmarks.tables import print_table
from benchmarks.texts import (
    HELD_OUT,
    data_option,
    many_documents,
    many_sentences,
    read,
    texts,
    word_count,
)
from benchmarks.waiting import COLLECTIONS, wait_until_none
from tests.stacks import Stack, wait_for
from tests.workers.conftest import running
from themegraph.language.pipelines import locate
from themegraph.runtime.settings import usable_cores
from themegraph_cypher.attempts import live_processes
from themegraph_cypher.store import Store

WARMING_TURNS = 3
SHARED_DOCUMENTS = 4000
LATENCIES = 30


@cache
def _textrank() -> Any:
    import pytextrank  # noqa: F401 - registers the component
    import spacy

    nlp = spacy.load(locate("en"))
    nlp.add_pipe("textrank")
    return nlp


def _phrases(text: str) -> list[str]:
    return [phrase.text for phrase in _textrank()(text)._.phrases[:10]]


def pytextrank_rate(documents: list[str]) -> float:
    """Words a second on every core, with the model loaded beforehand and nothing stored."""
    _phrases(documents[0])
    with Pool(usable_cores()) as pool:
        started = time.perf_counter()
        pool.map(_phrases, documents, chunksize=2)
        return word_count(documents) / (time.perf_counter() - started)


class Rates(NamedTuple):
    """Words a second of an ingest, and words for each CPU second that Neo4j took meanwhile."""

    whole: float
    neo4j: float


def ingest_rates(stack: Stack, collection: str, documents: list[str]) -> Rates:
    """Time from starting the command until every job has succeeded."""
    path = stack.home / "documents.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    neo4j = psutil.Process(stack.status()["pids"]["neo4j"])
    started, used = time.perf_counter(), sum(neo4j.cpu_times()[:2])
    stack.cli("ingest", path, "--collection", collection)
    seconds = time.perf_counter() - started, sum(neo4j.cpu_times()[:2]) - used
    with stack.client() as client:
        client.delete_collection(collection)
    wait_until_none(stack, COLLECTIONS)  # so that no encoding or erasing weighs on what comes next
    return Rates(*(word_count(documents) / own for own in seconds))


def _against_pytextrank(stack: Stack, data: Path | None) -> Iterator[list[str]]:
    """Other texts of each kind go first, since Java compiles its code only after some use."""
    for kind in ("articles", "abstracts"):
        known = texts(data, kind)
        documents = read(data, HELD_OUT[kind]) if data else known[1::2]
        first, *_ = [
            ingest_rates(stack, f"warm-{turn}", known if data else known[::2])
            for turn in range(WARMING_TURNS)
        ]
        ours, theirs = ingest_rates(stack, kind, documents), pytextrank_rate(documents)
        rates = (f"{own:,.0f}" for own in (first.whole, ours.neo4j, ours.whole, theirs))
        yield [kind, f"{len(documents):,}", *rates, f"{ours.whole / theirs:.1f}"]


def _share_of_another_worker(stack: Stack, documents: list[str]) -> float:
    """It has an empty home, and knows the stack by its settings alone."""
    settings = stack.settings()
    servers = {
        "neo4j_uri": settings.neo4j_uri,
        "neo4j_password": settings.neo4j_password.get_secret_value(),
        "redis_url": settings.redis_url.get_secret_value(),
    }
    with tempfile.TemporaryDirectory() as home, closing(Store(settings)) as store:
        with running(Stack(home), "worker", workers=usable_cores(), **servers):
            wait_for(lambda: live_processes(store) == 2 * usable_cores())
            ingest_rates(stack, "shared", documents)
        return Path(home, "worker.log").read_text().count('"Succeeded."') / len(documents)


def _latencies(stack: Stack, documents: list[dict[str, object]]) -> Iterator[float]:
    with stack.client() as client:
        for document in documents:
            started = time.perf_counter()
            job = client.wait(client.submit("latency", document))
            client.document("latency", job.document_id)
            yield time.perf_counter() - started
            time.sleep(0.2)


@click.command()
@data_option
def main(data: Path | None) -> None:
    sentences = [str(document["text"]) for document in many_sentences(data, SHARED_DOCUMENTS)]
    with tempfile.TemporaryDirectory() as home, Stack(home).up(usable_cores()) as stack:
        ours = ["The first ingest", "Neo4j, a core", "`ingest`"]
        header = ["Words a second", "Documents", *ours, "PyTextRank", "Times"]
        print_table(header, _against_pytextrank(stack, data))
        share = _share_of_another_worker(stack, list(dict.fromkeys(sentences)))
        latency = median(_latencies(stack, many_documents(data, LATENCIES)))
        stack.down()
        started = time.perf_counter()
        stack.up(usable_cores())
        rows = [
            ["1,000 words in and their Analysis out, median", f"{1000 * latency:.0f} ms"],
            ["The share of jobs that a second worker takes", f"{share:.0%}"],
            ["A second `up`", f"{time.perf_counter() - started:.1f} s"],
        ]
        print_table(["Service", "Time"], rows)


if __name__ == "__main__":
    main()
