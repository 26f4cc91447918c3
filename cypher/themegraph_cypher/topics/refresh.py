"""Refreshing a collection's topics: finding them again, saving them, and linking them in the graph.

Readers switch to the new topics when those are saved. The graph follows a batch at a time, and the
topics are stale until it has.
"""

import time
import uuid
from contextlib import suppress
from dataclasses import replace

from themegraph.collection.batching import batched_by
from themegraph.collection.catalog import Catalog
from themegraph.collection.steering.encoding import StoredVectors
from themegraph.collection.steering.links import document_links, topic_nodes
from themegraph.collection.steering.refresh import EncodedDocument, Steering, next_topics
from themegraph.collection.steering.view import TopicView
from themegraph_cypher.collection import Collection, applied_collection, lock_collection
from themegraph_cypher.contents import DOCUMENTS_A_READ, contents_of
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
    contents, found = contents_of(store, collection), state.read_topic_set(store, collection)
    steering = Steering(
        collection.granularity,
        collection.topic_scope,
        state.read_codebook(store, name),
        state.read_edits(store, name),
        encoder_of(collection),
    )
    saved: dict[str, bytes] = {}
    if found.basis != (basis := f"{collection.stamp} {steering.setting}"):  # not only edits
        documents = _encoded(store, name, contents.catalog, steering)
        if unready := [own for own in contents.catalog.ids if own not in documents]:
            return writer.write("vectors/request", ids=unready)
        history = state.read_history(store, name)
        with leiden_in_gds(store) as communities:
            ordered = [documents[own] for own in contents.catalog.ids]
            found = next_topics(contents, ordered, steering, found, history, communities)
        found = replace(found, basis=basis)
        saved = {"found": found.pack(), "history": history.after(steering.setting, found).pack()}

    view, version = TopicView(found, steering.edits, contents.catalog), uuid.uuid4().hex
    nodes = topic_nodes(view)
    writer.write("topics/save", state=saved, version=version, topics=nodes)
    writer.version = version
    for batch in batched_by(
        document_links(view), lambda own: 1 + len(own["passages"]), LINKS_A_WRITE
    ):
        writer.write("topics/link_documents", documents=batch)
    rest = int(1000 * (time.monotonic() - started))  # so refreshing never takes a whole worker
    return writer.write("topics/finish", topics=nodes, revision=collection.revision, rest=rest)


def _encoded(
    store: Store, name: str, catalog: Catalog, steering: Steering
) -> dict[str, EncodedDocument]:
    """Those documents of the catalog that have their passages, and any vectors that they need."""
    encoder, documents = steering.encoder and steering.encoder.name, {}
    for first in range(0, len(catalog), DOCUMENTS_A_READ):
        page = [[own.id, own.digest] for own in catalog.entries[first : first + DOCUMENTS_A_READ]]
        (row,) = store.rows("vectors/read", collection=name, documents=page, encoder=encoder)
        for own, passages, encoded, vectors in row["documents"]:
            stored = StoredVectors(encoded or b"", vectors or b"")
            if passages and (not encoder or stored.cover(passages)):
                documents[own] = EncodedDocument(passages, stored.vectors)
    return documents
