"""Cutting newly written documents into passages and encoding those, a short piece at a time."""

import math
import time
from functools import partial

from themegraph.collection.steering.encoding import StoredVectors, add_vectors, cuts_of, records_of
from themegraph_cypher.batches import leading
from themegraph_cypher.collection import Collection, lock_collection
from themegraph_cypher.documents import read_documents
from themegraph_cypher.store import Row, Store, Transaction
from themegraph_cypher.topics.encoders import encoder_of

# A claim is a second or two of encoding, or else one longer document.
DOCUMENTS_A_CLAIM = 400
WORDS_A_CLAIM = 12_000
CLAIM_SECONDS = 2  # Then what is done is saved, and the rest is left for the next claim.
LEASE_SECONDS = 20  # for which the documents of a process that has died stay claimed
LOOK_SECONDS = 0.1  # between looks at whether a job is waiting


class _Slice:
    """Says whether encoding may go on: not for long, and not once a job has come.

    If jobs wait from the start, this is the collection's rare turn among them, and it is used.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._started: float | None = None
        self._looked = -math.inf
        self._gives_way, self._over = not self._jobs_wait(), False

    def lasts(self) -> bool:
        """Return whether there is time for another step."""
        if not self._over and (now := time.monotonic()) > self._looked + LOOK_SECONDS:
            self._started, self._looked = self._started or now, now
            is_late = now > self._started + CLAIM_SECONDS
            self._over = is_late or (self._gives_way and self._jobs_wait())
        return not self._over

    def _jobs_wait(self) -> bool:
        return bool(self._store.rows("jobs/claimable", limit=1))


def encode_some(store: Store, name: str) -> None:
    """Give some of a collection's documents their passages and vectors.

    A passage that its document had before, word for word, keeps the vector that it had.
    """
    time_slice = _Slice(store)
    collection, claimed = store.transact(partial(_claim, name))
    documents = read_documents(store, name, (row["id"] for row in claimed))
    encoder = encoder_of(collection)
    saved: list[Row] = []
    for row in claimed:
        own = {"id": row["id"], "lease": row["lease"], "properties": {"encode_after": 0}}
        if row["id"] in documents and (not saved or time_slice.lasts()):
            cuts = cuts_of(documents[row["id"]].analysed)
            by, passages = encoder.name if encoder else row["encoder"], records_of(cuts)
            old = StoredVectors(row["encoded"] or b"", row["vectors"] or b"")
            known = old.by_fingerprint() if row["encoder"] == by else {}
            if encoder:
                add_vectors(known, cuts, encoder.encode, time_slice.lasts)
            new = StoredVectors.of(passages, known)
            own["properties"] = {
                "passages": passages.tobytes(),
                "encoder": by if new.encoded else None,
                **{column: packed or None for column, packed in new._asdict().items()},
                "encode_after": 0 if encoder and not new.cover(passages.tobytes()) else None,
            }
        saved.append(own)

    def save(transaction: Transaction) -> None:
        lock_collection(transaction, name)
        transaction.rows("vectors/save", collection=name, documents=saved)

    store.transact(save)


def _claim(name: str, transaction: Transaction) -> tuple[Collection, list[Row]]:
    collection = lock_collection(transaction, name)
    waiting = transaction.rows("vectors/waiting", collection=name, limit=DOCUMENTS_A_CLAIM)
    ids = [row["id"] for row in leading(waiting, "words", WORDS_A_CLAIM)]
    lease = LEASE_SECONDS * 1000
    return collection, transaction.rows("vectors/claim", collection=name, ids=ids, lease=lease)
