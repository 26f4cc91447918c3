"""Refreshing a collection's topics: GDS finds communities among segments of different documents."""

import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.finding import FoundTopic, TopicSegment, find_topics
from themegraph_cypher.collection import Collection, lock_collection, read_collection
from themegraph_cypher.engine import detect
from themegraph_cypher.store import Store, Transaction

DOCUMENTS_A_READ = 200
SAME_TOPIC = 0.3  # the share of an old topic's segments that makes a new one its heir


@dataclass
class Members:
    """A collection's segments and documents, and the nodes that they were read from."""

    segments: list[TopicSegment] = field(default_factory=list)
    segment_nodes: list[str] = field(default_factory=list)
    old_topics: list[int | None] = field(default_factory=list)
    document_nodes: list[str] = field(default_factory=list)


def refresh_topics(store: Store, name: str) -> None:
    started = time.monotonic()
    lease = 15_000 + 2 * read_collection(store, name).segments  # milliseconds
    for row in store.rows("topics/claim", collection=name, lease=lease):
        collection = Collection(**row["collection"])
        members = _members(store, collection)
        found = find_topics(members.segments, collection.granularity, partial(_leiden, store))
        rest = int(1000 * (time.monotonic() - started))  # so refreshing never takes a whole worker
        store.transact(
            partial(_write, collection=collection, members=members, found=found, rest=rest)
        )


def _members(store: Store, collection: Collection) -> Members:
    members, after = Members(), ""
    where = {"collection": collection.name, "scope": collection.scope, "limit": DOCUMENTS_A_READ}
    while page := store.rows("topics/segments", after=after, **where):
        for document in page:
            for node, stems, phrases, topic in document["segments"]:
                number = len(members.document_nodes)
                members.segments.append(TopicSegment(number, stems or "", dict(sorted(phrases))))
                members.segment_nodes.append(node)
                members.old_topics.append(topic)
            members.document_nodes.append(document["node"])
        after = page[-1]["id"]
    return members


def _leiden(
    store: Store, first: Ints, second: Ints, weight: Floats, gamma: float
) -> tuple[list[int], list[int]]:
    def project_and_detect(transaction: Transaction) -> tuple[list[int], list[int]]:
        graph = f"themegraph-{uuid.uuid4()}"
        edges = {"first": first.tolist(), "second": second.tolist(), "weight": weight.tolist()}
        transaction.rows("topics/project", graph=graph, **edges)
        return detect(transaction, graph, "leiden", "weight", gamma)

    return store.transact(project_and_detect)


def _write(
    transaction: Transaction,
    collection: Collection,
    members: Members,
    found: list[FoundTopic],
    rest: int,
) -> None:
    now = lock_collection(transaction, collection.name)
    if now.created != collection.created or now.topics_revision != collection.topics_revision:
        return  # another collection of the same name, or another worker was quicker
    fresh = count(now.next_topic)
    heirs = _inherited_ids(found, members.old_topics)
    topics = [
        {
            "id": heirs[number] if number in heirs else next(fresh),
            "label": topic.label,
            "terms": topic.terms,
            "segments": [
                [members.segment_nodes[segment], round(fit, 6)]
                for segment, fit in zip(topic.segments, topic.fit, strict=True)
            ],
            "exemplars": [members.segment_nodes[segment] for segment in topic.exemplars],
            "documents": [members.document_nodes[document] for document in topic.documents],
        }
        for number, topic in enumerate(found)
    ]
    transaction.rows(
        "topics/write",
        collection=collection.name,
        revision=collection.revision,
        next_topic=next(fresh),
        rest=rest,
        topics=topics,
    )


def _inherited_ids(found: list[FoundTopic], old_topics: list[int | None]) -> dict[int, int]:
    """By the number of a new topic: the id of the old one that it continues."""
    size = Counter(old_topics)
    overlaps = Counter(
        (number, old)
        for number, topic in enumerate(found)
        for segment in topic.segments
        if (old := old_topics[segment]) is not None
    )
    heirs: dict[int, int] = {}
    for (number, old), shared in overlaps.most_common():
        if number not in heirs and old not in heirs.values() and shared >= SAME_TOPIC * size[old]:
            heirs[number] = old
    return heirs
