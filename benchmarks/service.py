"""python -m benchmarks.service: `ingest` against PyTextRank on the same cores, and latency."""

import json
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from typing import Any

import click

from benchmarks.tables import print_table
from benchmarks.texts import data_option, many_documents, texts, word_count
from tests.stacks import Stack
from themegraph.language.pipelines import locate
from themegraph.runtime.settings import usable_cores

WARM_UP_DOCUMENTS = 1500
FEWEST_WORDS = 800_000  # a small corpus is sent several times, so that no run is over in a blink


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


def ingest_rate(stack: Stack, collection: str, documents: list[str], *options: str) -> float:
    """Words a second, from starting the command until every job has succeeded."""
    path = stack.home / "documents.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    started = time.perf_counter()
    stack.cli("ingest", path, "--collection", collection, *options)
    seconds = time.perf_counter() - started
    stack.cli("topics", "--collection", collection)  # leaves the stack idle for what comes next
    return word_count(documents) / seconds


def _against_pytextrank(stack: Stack, data: Path | None) -> Iterator[list[str]]:
    for kind in ("articles", "abstracts"):
        documents = texts(data, kind)
        theirs = pytextrank_rate(documents)
        repeats = -(-FEWEST_WORDS // word_count(documents)) if kind == "articles" else 1
        for communities in ("louvain", "leiden"):
            ours = ingest_rate(
                stack, f"{kind}-{communities}", documents * repeats, "--communities", communities
            )
            yield [
                f"{kind}, {communities}",
                f"{ours:,.0f}",
                f"{theirs:,.0f}",
                f"{ours / theirs:.1f}",
            ]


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
    documents = many_documents(data, WARM_UP_DOCUMENTS + 40)
    warm_up = [str(document["text"]) for document in documents[40:]]
    with tempfile.TemporaryDirectory() as home, Stack(home).up(usable_cores()) as stack:
        ingest_rate(stack, "warm-louvain", warm_up[::2])
        ingest_rate(stack, "warm-leiden", warm_up[1::2], "--communities", "leiden")
        print_table(
            ["Words a second", "`ingest`", "PyTextRank", "Times"], _against_pytextrank(stack, data)
        )
        latency = median(_latencies(stack, documents[:40]))
        stack.down()
        started = time.perf_counter()
        stack.up(usable_cores())
        rows = [
            ["1,000 words in and their Analysis out, median", f"{1000 * latency:.0f} ms"],
            ["A second `up`", f"{time.perf_counter() - started:.1f} s"],
        ]
        print_table(["Service", "Time"], rows)


if __name__ == "__main__":
    main()
