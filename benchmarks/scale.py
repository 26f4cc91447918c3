"""python -m benchmarks.scale: writes, reads, memory and disk at 1,000 and at 10,000 documents."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import click
import httpx
import numpy as np
import psutil

from benchmarks.tables import print_table
from benchmarks.texts import data_option, many_documents, word_count
from tests.stacks import Stack
from themegraph import Client
from themegraph.model.http import path_segment
from themegraph.runtime.settings import usable_cores

NAME = "scale"
STEP = 1000
READS = 60
COMMON = "use time include year number system result work model world state set follow base".split()


def requests(client: Client) -> dict[str, Callable[[], str]]:
    """For each route, a source of requests. They differ, so few answers are cached."""
    chance = random.Random(0)
    documents = list(client.documents(NAME))
    topics = [topic.id for topic in client.topics(NAME).items]
    words = [
        k.word
        for info in chance.sample(documents, 40)
        for k in client.document(NAME, info.id).keywords
    ]
    terms = cycle(map(path_segment, dict.fromkeys(COMMON + chance.sample(words, len(words)))))
    phrases = [phrase for info in documents for phrase in info.keyphrases]

    def document() -> str:
        return f"documents/{chance.choice(documents).id}"

    def years() -> str:
        month = f"{chance.randint(2000, 2015)}-{chance.randint(1, 12):02}"
        return f"since={month}&where=shelf={chance.randrange(4)}"

    def explained() -> str:
        analysis = client.document(NAME, chance.choice(documents).id)
        return f"documents/{analysis.id}/keywords/{path_segment(analysis.keywords[0].word)}"

    common = cycle(COMMON)
    return {
        "documents": lambda: "documents",
        "a document": document,
        "its summary": lambda: f"{document()}/summary?words=250",
        "its graph": lambda: f"{document()}/graph",
        "explain": explained,
        "similar": lambda: f"{document()}/similar",
        "search": lambda: f"search?q={path_segment(chance.choice(phrases))}",
        "search, common words": lambda: f"search?q={next(common)}+{chance.choice(COMMON)}",
        "search, narrowed": lambda: f"search?q={next(terms)}&{years()}",
        "keyphrases": lambda: "keyphrases",
        "keyphrases, narrowed": lambda: f"keyphrases?{years()}",
        "terms": lambda: f"terms/{next(terms)}",
        "terms, phrases": lambda: f"terms/{path_segment(chance.choice(phrases))}",
        "mentions": lambda: f"terms/{next(terms)}/mentions",
        "search, quoted": lambda: f"search?q=%22{path_segment(chance.choice(phrases))}%22",
        "facets": lambda: "facets",
        "topics": lambda: "topics",
        "a topic's passages": lambda: f"topics/{chance.choice(topics)}",
        "trends": lambda: f"trends?term={next(terms)}",
        "path": lambda: f"path?from={next(terms)}&to={path_segment(chance.choice(words))}",
        "summary": lambda: chance.choice(
            ["summary", f"summary?q={next(terms)}", f"summary?topic={chance.choice(topics)}"]
        ),
        "compare": lambda: f"compare?{years()}",
    }


def read_times(http: httpx.Client, paths: list[str]) -> list[float]:
    seconds = []
    for path in paths:
        started = time.perf_counter()
        http.get(f"/v1/collections/{NAME}/{path}").raise_for_status()
        seconds.append(time.perf_counter() - started)
    return seconds


def reads(stack: Stack, client: Client) -> dict[str, str]:
    """Each route is warmed first, and then the collection changes, which empties every cache."""
    sources = requests(client)
    paths = {route: [source() for _ in range(READS)] for route, source in sources.items()}
    with stack.http() as http:
        for route in sources:
            read_times(http, paths[route][:20])
        client.describe(NAME, "00000", title=str(time.time()))
        started = time.perf_counter()
        client.topics(NAME, wait=600)
        found = {"Topics fresh again after a change, s": f"{time.perf_counter() - started:.1f}"}
        for route in sources:
            median, p95, worst = 1000 * np.percentile(read_times(http, paths[route]), [50, 95, 100])
            found[f"{route}, ms"] = f"{median:.0f} / {p95:.0f} / {worst:.0f}"
    return found


def _measures(stack: Stack, documents: list[dict[str, object]]) -> Iterator[dict[str, str]]:
    with stack.client() as client:
        client.wait_all(client.submit_many("warm-up", documents[-STEP:]))
        client.delete_collection("warm-up")
        for first in range(0, len(documents), STEP):
            batch, started = documents[first : first + STEP], time.perf_counter()
            assert {job.status for job in client.wait_all(client.submit_many(NAME, batch))} == {
                "succeeded"
            }
            rate = word_count(str(d["text"]) for d in batch) / (time.perf_counter() - started)
            if first in (0, len(documents) - STEP):
                pool = psutil.Process(stack.status()["pids"]["worker"]).children()
                memory = max(process.memory_info().rss for process in pool) / 2**20
                client.topics(NAME, wait=600)
                written = {
                    "The last 1,000, words a second": f"{rate:,.0f}",
                    "A worker process, MB": f"{memory:.0f}",
                }
                yield written | reads(stack, client)


@click.command()
@data_option
@click.option("--documents", "count", default=10_000, show_default=True)
def main(data: Path | None, count: int) -> None:
    documents = many_documents(data, count)
    with tempfile.TemporaryDirectory() as home:
        with Stack(home).up(usable_cores()) as stack:
            small, large = _measures(stack, documents)
        rows = ([name, small[name], large[name]] for name in small)
        print_table(["Reads: median / p95 / worst", f"{STEP:,} documents", f"{count:,}"], rows)
        stored = sum(path.stat().st_size for path in Path(home).glob("**/databases/neo4j/**/*"))
        words = word_count(str(document["text"]) for document in documents)
        print(f"\nThe store has {stored / words:.0f} bytes a word.")


if __name__ == "__main__":
    main()
