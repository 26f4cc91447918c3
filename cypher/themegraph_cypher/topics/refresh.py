"""Refreshing a collection's topics: bringing them up to date, saving them, and linking them.

Readers switch to the new topics when those are saved. The graph follows a batch at a time, and the
topics are stale until it has.
"""

import hashlib
import time
import uuid
from contextlib import suppress
from dataclasses import replace
from itertools import compress

from themegraph.collection.batching import batched_by
from themegraph.collection.steering.joining import joined_topics
from themegraph.collection.steering.links import document_links, topic_nodes
from themegraph.collection.steering.refresh import Steering, next_topics
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.collection.steering.view import TopicView
from themegraph_cypher.collection import Collection, applied_collection, lock_collection
from themegraph_cypher.contents import contents_of
from themegraph_cypher.store import Store, Transaction
from themegraph_cypher.topics import state
from themegraph_cypher.topics.communities import leiden_in_gds
from themegraph_cypher.topics.encoders import encoder_of

LINKS_A_WRITE = 2000


class _OvertakenError(Exception):
    """The collection is another by now, or another process has saved later topics."""


class _Writer:
    """Runs each write under the collection's lock, unless this refresh has been overtaken."""

    def __init__(self, store: Store, collection: Collection) -> None:
        self._store, self._collection = store, collection
        self.version = collection.topics_version

    def write(self, query: str, **parameters: object) -> None:
        name = self._collection.name

        def locked(transaction: Transaction) -> None:
            now = lock_collection(transaction, name)
            if (now.created, now.topics_version) != (self._collection.created, self.version):
                raise _OvertakenError
            transaction.rows(query, collection=name, **parameters)

        self._store.transact(locked)


def refresh_topics(store: Store, name: str) -> None:
    """Bring a collection's topics up to date, unless another process is doing so."""
    before = applied_collection(store, name)
    lease = 30_000 + 2 * before.segments + before.stems // 25  # milliseconds; a few times the need
    if store.rows("topics/claim", collection=name, lease=lease):
        with suppress(_OvertakenError):
            _refresh(store, applied_collection(store, name))


def _refresh(store: Store, collection: Collection) -> None:
    started, name, writer = time.monotonic(), collection.name, _Writer(store, collection)
    contents, last = contents_of(store, collection, True), state.read_topic_set(store, collection)
    steering = Steering(
        collection.granularity,
        collection.topic_scope,
        state.read_codebook(store, name),
        state.read_edits(store, name),
        encoder_of(collection),
    )
    saved: dict[str, bytes | None] = {}
    found, only = last, None
    if last.basis != (basis := f"{collection.stamp} {steering.setting}"):  # not only edits
        if unready := list(compress(contents.catalog.ids, ~contents.passages.ready)):
            return writer.write("vectors/request", ids=unready)
        joining = state.read_joining(store, name) if last.basis.endswith(steering.setting) else None
        if joined := joining and joined_topics(contents, last, joining):
            found, joining = joined
            only = _changed_since_linked(store, collection, last, steering)
        elif store.rows("topics/defer", collection=name):
            return None
        else:
            history = state.read_history(store, name)
            with leiden_in_gds(store) as communities:
                found, joining = next_topics(contents, steering, last, history, communities)
            saved["history"] = history.after(steering.setting, found).pack()
        found = replace(found, basis=basis)
        saved |= {"found": found.pack(), "joining": joining.pack() if joining else None}

    view, version = TopicView(found, steering.edits, contents.catalog), uuid.uuid4().hex
    nodes = topic_nodes(view)
    writer.write("topics/save", state=saved, version=version, topics=nodes)
    writer.version = version
    for batch in batched_by(
        document_links(view, only), lambda own: 1 + len(own["passages"]), LINKS_A_WRITE
    ):
        writer.write("topics/link_documents", documents=batch)
    rest = int(1000 * (time.monotonic() - started)) if "history" in saved else None
    ending = {"revision": collection.revision, "rest": rest, "linked": _shown(found, steering)}
    return writer.write("topics/finish", topics=nodes, **ending)


def _shown(found: TopicSet, steering: Steering) -> bytes:
    """Names all that decides which links the graph has."""
    return hashlib.sha256(repr((found.basis, steering.edits)).encode()).digest()


def _changed_since_linked(
    store: Store, collection: Collection, last: TopicSet, steering: Steering
) -> list[str] | None:
    """The documents whose links may differ after joining, or None if any may."""
    name = collection.name
    if state.read_linked(store, name) != _shown(last, steering):
        return None
    rows = store.rows("topics/changed", collection=name, since=collection.topics_revision)
    return list(rows[0]["ids"])
