"""python -m benchmarks.topics DATA: the library's topics beside BERTopic's.

BERTopic needs torch, so it runs in a Python of its own, named by --peer.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click

import themegraph
from benchmarks.tables import print_table
from themegraph.collection.agreement import normalized_mutual_information as nmi
from themegraph.collection.topics.discovery import NO_TOPIC
from themegraph.evaluation.topics import at_middles, coded_rightly, main_topics

ENGLISH = ["stackoverflow", "banking77", "agnews", "bills", "bbc"]
FOLDERS = {
    **dict.fromkeys([*ENGLISH, "gnad_de"], "topics"),
    "wiki8": "collections",
    "countries": "subjects",
    "addresses": "unlabelled",
}
PEER = str(Path(__file__).with_name("peer_bertopic.py"))
OURS = "import json, sys, themegraph; assert themegraph.topics(json.load(sys.stdin)).topics"

Record = dict[str, Any]


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--peer", help="A Python that has BERTopic. Left out, only themegraph runs.")
@click.option("--set", "names", type=click.Choice(list(FOLDERS)), multiple=True, default=[*FOLDERS])
@click.option("--speed", is_flag=True, help="Time a cold process on each set, and score nothing.")
def main(data: Path, peer: str | None, names: tuple[str, ...], speed: bool) -> None:
    """Score or time default topics on the sets in DATA."""
    sets = {name: read_set(data, name) for name in names}
    if speed:
        commands = {"themegraph": [sys.executable, "-c", OURS]}
        commands |= {"BERTopic": [peer, PEER]} if peer else {}
        rows = (
            [name, method, *_timed(command, records)]
            for name, records in sets.items()
            for method, command in commands.items()
        )
        print_table(["Set", "Method", "Seconds", "CPU seconds"], rows)
    else:
        header = ["Set", "NMI", "Topics", "Left out", "Coded rightly", "BERTopic's NMI"]
        print_table(header, ([name, *_scores(own, peer)] for name, own in sets.items()))


def read_set(data: Path, name: str) -> list[Record]:
    """Read one of the sets in FOLDERS."""
    return list(map(json.loads, (data / FOLDERS[name] / f"{name}.jsonl").read_bytes().splitlines()))


def _timed(command: list[str], records: list[Record]) -> list[str]:
    texts = json.dumps([record["text"] for record in records])
    started, used = time.monotonic(), sum(os.times()[2:4])
    subprocess.run(command, input=texts, text=True, check=True, stdout=subprocess.DEVNULL)
    return [f"{time.monotonic() - started:.1f}", f"{sum(os.times()[2:4]) - used:.1f}"]


def _scores(records: list[Record], peer: str | None) -> Iterator[str]:
    """Documents are scored where they have a label, and otherwise passages."""
    texts = [record["text"] for record in records]
    found = themegraph.topics(texts)
    passages = [row.passages for row in found.rows]
    labels = [record["topic"] for record in records if "topic" in record]
    if labels:
        ours, units = main_topics(found), texts
        score = partial(nmi, labels)
    else:
        ours = [passage.topics.get(0, NO_TOPIC) for own in passages for passage in own]
        units = [
            text[p.start : p.end] for text, own in zip(texts, passages, strict=True) for p in own
        ]
        score = partial(nmi_by_passage, records, [[p.start for p in own] for own in passages])
    yield from (
        f"{score(ours):.3f}",
        str(len(found.topics)),
        f"{ours.count(NO_TOPIC) / len(ours):.1%}",
    )
    if labels and found.encoder:
        yield f"{coded_rightly(labels, themegraph.topics(texts, codebook=sorted(set(labels)))):.1%}"
    else:
        yield ""
    if peer:
        theirs = subprocess.check_output([peer, PEER], input=json.dumps(units), text=True)
        yield f"{score(json.loads(theirs.splitlines()[-1])):.3f}"
    else:
        yield ""


def nmi_by_passage(records: list[Record], starts: list[list[int]], topics: Sequence[int]) -> float:
    """Against each paragraph's heading. Addresses have none, and are scored against the speaker."""
    labels, found, remaining = [], [], iter(topics)
    for record, own in zip(records, starts, strict=True):
        passages = list(zip(own, islice(remaining, len(own)), strict=True))
        if "subjects" in record:
            labels += record["subjects"]
            found += at_middles(record["starts"], len(record["text"]), passages)
        else:
            labels += [record["metadata"]["president"]] * len(own)
            found += [topic for _, topic in passages]
    return nmi(labels, found)


if __name__ == "__main__":
    main()
