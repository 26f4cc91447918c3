"""python -m benchmarks.accuracy.served_topics DATA: topics' scores through the service."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

import click

from benchmarks.tables import print_table
from benchmarks.topics import ENGLISH, FOLDERS, Record, nmi_by_passage, read_set
from tests.stacks import Stack
from themegraph import Client
from themegraph.collection.agreement import normalized_mutual_information
from themegraph.collection.topics.discovery import NO_TOPIC
from themegraph.model.questions.topics import Topics

PATIENCE = 1800  # seconds
HEADER = ["Set", "NMI", "Scope", "Topics", "Left out", "Coded rightly"]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--set", "names", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
@click.option("--home", help="A stack that is up, and keeps the sets.  [default: a passing one]")
def main(data: Path, names: tuple[str, ...], home: str | None) -> None:
    """Score the service's default topics on the sets in DATA, and a codebook of their labels."""
    sets = {name: read_set(data, name) for name in names}
    with ExitStack() as cleanup:
        stack = Stack(home or cleanup.enter_context(tempfile.TemporaryDirectory()))
        if not home:
            cleanup.enter_context(stack).up()
        print_table(HEADER, _rows(cleanup.enter_context(stack.client()), sets))


def _rows(client: Client, sets: dict[str, list[Record]]) -> Iterator[list[str]]:
    """Every set is sent first, so that no worker idles while one is scored."""
    for name, records in sets.items():
        documents = [{"id": str(at), "text": record["text"]} for at, record in enumerate(records)]
        client.set_codebook(name, [])  # An earlier run may have left one.
        client.submit_many(name, documents)
    english: list[tuple[float, float]] = []
    for name, records in sets.items():
        topics = _fresh(client, name, len(records))
        score, counts = _nmi(client, name, records, topics), topics.passage_counts
        coded = _coded_rightly(client, name, records) if name in ENGLISH else None
        english += [] if coded is None else [(score, coded)]
        sizes = [str(len(topics.items)), f"{counts.left_out / counts.total:.1%}"]
        yield [name, f"{score:.3f}", topics.scope, *sizes, "" if coded is None else f"{coded:.1%}"]
    if len(english) == len(ENGLISH):
        score, coded = map(fmean, zip(*english, strict=True))
        yield ["Mean of the English sets", f"{score:.3f}", "", "", "", f"{coded:.1%}"]


def _fresh(client: Client, name: str, documents: int) -> Topics:
    client.wait_all(list(client.jobs(name, status=["queued", "running"])))
    topics = client.topics(name, wait=PATIENCE)
    if topics.stale or len(list(client.documents(name))) < documents:
        raise click.ClickException(f"The stack did not finish {name}.")
    return topics


def _nmi(client: Client, name: str, records: list[Record], topics: Topics) -> float:
    """Documents are scored where they have a label, and otherwise passages."""
    if "topic" in records[0]:
        main = {int(own): topic.id for topic in topics.items for own in topic.document_ids}
        found = [main.get(number, NO_TOPIC) for number in range(len(records))]
        return normalized_mutual_information([record["topic"] for record in records], found)
    passages = [client.document_topics(name, str(number)) for number in range(len(records))]
    found = [NO_TOPIC if one.topic is None else one.topic for own in passages for one in own]
    return nmi_by_passage(records, [[one.start for one in own] for own in passages], found)


def _coded_rightly(client: Client, name: str, records: list[Record]) -> float:
    client.set_codebook(name, sorted({record["topic"] for record in records}))
    topics = _fresh(client, name, len(records)).items
    right = (records[int(own)]["topic"] == t.label for t in topics for own in t.document_ids)
    return sum(right) / len(records)


if __name__ == "__main__":
    main()
