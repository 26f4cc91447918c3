"""A collection's passages and vectors, fetched into this process as the workers make them."""

import threading
import time

import numpy as np

from themegraph.collection.catalog import Catalog
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.steering.encoding import StoredVectors
from themegraph_cypher.collection import Collection
from themegraph_cypher.store import Store
from themegraph_cypher.topics.encoders import encoder_of

DOCUMENTS_A_READ = 2000
# Saving vectors starts no revision, so while workers encode, a reader must look for new ones. It
# then rests for this many times as long as the look took, so that few requests pay for one.
REST_RATIO = 30


class PassageLoader:
    """Keeps the PassageIndex of one catalog, and completes it."""

    def __init__(
        self, store: Store, collection: Collection, catalog: Catalog, before: "PassageLoader | None"
    ) -> None:
        """`before` is the loader of an earlier revision, whose vectors are not fetched again."""
        self._store, self._collection, self._catalog = store, collection, catalog
        self._index: PassageIndex | None = before._index if before else None
        self._next_look = 0.0
        self._lock = threading.Lock()

    def hurry(self) -> None:
        """Have the next `load` look for new vectors, however lately the last one did."""
        self._next_look = 0.0

    def load(self) -> PassageIndex:
        """Return the passages. Those that workers saved in the last moments may not be ready."""
        with self._lock:
            index = self._index
            if index is None or index.catalog is not self._catalog:
                bare = PassageIndex.of_segments(self._catalog, encoder_of(self._collection))
                index = bare if index is None else bare.with_unchanged(index)
            if time.monotonic() >= self._next_look and not index.ready.all():
                started = time.monotonic()
                index = index.with_stored(self._newly_stored(index))
                self._next_look = started + REST_RATIO * (time.monotonic() - started)
            self._index = index
            return index

    def _newly_stored(self, index: PassageIndex) -> dict[int, tuple[bytes, bytes]]:
        name, catalog = self._collection.name, self._catalog
        encoder = index.encoder.name if index.encoder else None
        (unfinished,) = self._store.rows("vectors/unfinished", collection=name)
        wanted = ~index.ready
        wanted[catalog.numbers(unfinished["ids"])] = False
        entries = [catalog.entries[number] for number in np.flatnonzero(wanted).tolist()]
        stored = {}
        for first in range(0, len(entries), DOCUMENTS_A_READ):
            page = [[own.id, own.digest] for own in entries[first : first + DOCUMENTS_A_READ]]
            (row,) = self._store.rows(
                "vectors/read", collection=name, documents=page, encoder=encoder
            )
            for document_id, passages, encoded, vectors in row["documents"]:
                own = StoredVectors(encoded or b"", vectors or b"")
                if passages and (not encoder or own.cover(passages)):
                    stored[catalog.number_of[document_id]] = passages, own.vectors
        return stored
