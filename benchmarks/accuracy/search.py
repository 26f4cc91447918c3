"""python -m benchmarks.accuracy.search DATA: search and `similar`, through the service."""

import json
import math
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click

from benchmarks.accuracy.service import Bm25
from benchmarks.tables import print_table
from benchmarks.topics import ENGLISH, Record, read_set
from tests.stacks import Stack
from themegraph import Client

PATIENCE = 1800  # seconds
DEPTH = 10
NEAREST = 5
LONG_QUERY = 120  # words
SAMPLE = 250  # about the most queries of a kind that is made from the documents


class Judged(NamedTuple):
    """A query, with a grade for each document that answers it."""

    text: str
    grades: Mapping[str, int]
    source: str | None = None
    """The document that it was taken from, which is no answer."""


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--similar", is_flag=True, help="Score `similar` on the sets of topics instead.")
@click.option("--home", help="A stack that is up, and keeps the sets.  [default: a passing one]")
def main(data: Path, similar: bool, home: str | None) -> None:
    """Score search on the judged queries in DATA, and on others made from its documents."""
    with ExitStack() as cleanup:
        stack = Stack(home or cleanup.enter_context(tempfile.TemporaryDirectory()))
        if not home:
            cleanup.enter_context(stack).up()
        client = cleanup.enter_context(stack.client())
        if similar:
            print_table(["Set", f"Precision@{NEAREST}"], _similar_rows(client, data))
        else:
            header = ["Set", "Queries", "Count", f"nDCG@{DEPTH}", "BM25", "Without hits"]
            print_table(header, _search_rows(client, data / "search"))


def _search_rows(client: Client, folder: Path) -> Iterator[list[str]]:
    judged = {
        name: [Judged(own["text"], own["relevant"]) for own in _read(folder, name, "queries")]
        for name in ("cranfield", "medline")
    }
    for name, other in zip(judged, reversed(judged), strict=True):
        documents = [own for own in _read(folder, name, "corpus") if own["text"].strip()]
        _send(client, name, [{**own, "title": own["title"] or None} for own in documents])
        peer = Bm25({own["id"]: f"{own['title']} {own['text']}" for own in documents})
        texts = {own["id"]: own["text"] for own in documents}
        kinds = {
            "judged": judged[name],
            "long": _long(judged[name], texts),
            "one answer": _known(texts),
        }
        for kind, queries in kinds.items():
            found = [_found(client, name, query) for query in queries]
            scores = (
                map(_ndcg, queries, own)
                for own in (found, (peer.best(q.text, DEPTH + 1) for q in queries))
            )
            figures = [f"{fmean(own):.3f}" for own in scores]
            yield [name, kind, str(len(queries)), *figures, f"{found.count([]) / len(found):.0%}"]
        found = [_found(client, name, query) for query in judged[other]]
        yield [name, f"{other}'s", str(len(found)), "", "", f"{found.count([]) / len(found):.0%}"]


def _long(queries: Sequence[Judged], texts: Mapping[str, str]) -> list[Judged]:
    """The opening of one answer to a query asks for its other answers."""
    return [
        Judged(" ".join(texts[first].split()[:LONG_QUERY]), dict(others), first)
        for query in queries
        for (first, _), *others in [query.grades.items()]
        if others and first in texts
    ]


def _known(texts: Mapping[str, str]) -> list[Judged]:
    """Every third word of a document's last thirty asks for that document alone."""
    return [
        Judged(" ".join(text.split()[-30::3]), {name: 1})
        for name, text in list(texts.items())[:: len(texts) // SAMPLE + 1]
    ]


def _found(client: Client, name: str, query: Judged) -> list[str]:
    hits = client.search(name, query.text, limit=2 * DEPTH, words=1)
    return list(dict.fromkeys(hit.document_id for hit in hits))


def _ndcg(query: Judged, found: Sequence[str]) -> float:
    def gain(grades: Iterable[int]) -> float:
        return sum(own / math.log2(at + 2) for at, own in zip(range(DEPTH), grades, strict=False))

    grades = (query.grades.get(name, 0) for name in found if name != query.source)
    return gain(grades) / gain(sorted(query.grades.values(), reverse=True))


def _similar_rows(client: Client, data: Path) -> Iterator[list[str]]:
    for name in [*ENGLISH, "wiki8"]:
        records = read_set(data, name)
        _send(
            client, name, [{"id": str(at), "text": own["text"]} for at, own in enumerate(records)]
        )
        right = (
            records[int(other.document_id)]["topic"] == record["topic"]
            for at, record in enumerate(records)
            for other in client.similar(name, str(at), NEAREST)
        )
        yield [name, f"{sum(right) / len(records) / NEAREST:.3f}"]


def _read(folder: Path, name: str, part: str) -> list[Record]:
    return list(map(json.loads, (folder / f"{name}.{part}.jsonl").read_text("utf-8").splitlines()))


def _send(client: Client, name: str, documents: list[Record]) -> None:
    client.wait_all(client.submit_many(name, documents))
    if client.topics(name, wait=PATIENCE, document_ids=False).stale:
        raise click.ClickException(f"The stack did not finish {name}.")


if __name__ == "__main__":
    main()
