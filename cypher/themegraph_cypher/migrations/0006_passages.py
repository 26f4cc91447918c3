"""Cuts each Document into passages, which take the topics of their segments.

Workers then add vectors and find new topics, which inherit these topics' ids where they can.
"""

import numpy as np

from themegraph.collection.passages import PASSAGE
from themegraph.collection.steering.encoding import columns_of, cuts_of, records_of
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.topic_set import TopicRecord, TopicSet
from themegraph.collection.topics.discovery import LEVELS, NO_TOPIC
from themegraph_cypher.documents import StoredDocument
from themegraph_cypher.steps import Advance, Step, each_document
from themegraph_cypher.store import Row, Transaction

# A node has no property that is null.
_OPTIONAL = dict.fromkeys(["title", "date"])


def _cut(transaction: Transaction, collection: str, rows: list[Row]) -> None:
    changes = [
        {"id": row["id"], "properties": {"passages": passages.tobytes(), "encode_after": 0}}
        for row in rows
        for passages in [records_of(cuts_of(StoredDocument(_OPTIONAL | row).analysed))]
    ]
    transaction.rows("migrations/set_properties", collection=collection, documents=changes)


def _carry_topics(transaction: Transaction, place: list[str]) -> Advance | None:
    for old in transaction.rows("migrations/segment_topics", after=place[0] if place else ""):
        found, history = carried_over(old)
        state = {"found": found.pack(), "history": history.pack()}
        transaction.rows("migrations/save_topics", collection=old["name"], state=state)
        return Advance(1, [old["name"]])
    return None


def carried_over(old: Row) -> tuple[TopicSet, History]:
    """Repack a collection's topics. Each stands at all three levels, under two more ids."""
    documents, offset = old["documents"], old["next_topic"] or 0
    own = [np.frombuffer(document["passages"], PASSAGE) for document in documents]
    links = [
        document["segments"][segment]
        for document, passages in zip(documents, own, strict=True)
        for segment in passages["segment"].tolist()
    ]
    topic, fit = np.array(links).reshape(-1, 2).T
    passages = np.concatenate([np.zeros(0, PASSAGE), *own])
    found = TopicSet(
        topics=[
            TopicRecord(new, level, one["label"], one["terms"], parent, [])
            for one in old["topics"]
            for ids in [(one["id"] + offset, one["id"], one["id"] + 2 * offset)]
            for level, new, parent in zip(LEVELS, ids, (None, *ids), strict=False)
        ],
        ids=[document["id"] for document in documents],
        digests=[document["digest"] for document in documents],
        document=np.repeat(np.arange(len(own)), list(map(len, own))),
        **columns_of(passages),
        finest=np.where(topic == NO_TOPIC, NO_TOPIC, topic + 2 * offset).astype(np.intp),
        fits=np.tile(fit, len(LEVELS)),
    )
    return found, History(offset).after("", found)


STEPS = [
    each_document("cutting documents into passages", _cut),
    Step("carrying topics over", _carry_topics),
]
