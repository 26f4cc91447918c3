"""Deleting documents and collections, with their jobs and all that only they used."""

import time
from collections.abc import Sequence
from contextlib import suppress

from themegraph.errors import NotFoundError, UnavailableError
from themegraph_cypher.batches import leading
from themegraph_cypher.collection import Collection, lock_collection, record_change
from themegraph_cypher.documents import no_such_document
from themegraph_cypher.jobs import cancel
from themegraph_cypher.store import Row, Store, Transaction

WORDS_A_TRANSACTION = 50_000
MOST_SEGMENTS_AWAITED = 10_000  # More take longer to erase than a request waits, so it does not.
# Deleting writes a transaction log, which takes room until Neo4j's next checkpoint trims it. It may
# use the disk's reserve, but only down to what Neo4j needs to make that checkpoint.
LAST_BYTES = 64 * 2**20
LOG_BYTES_A_WORD = 500


def delete_document(store: Store, name: str, document_id: str) -> None:
    """Delete a document and cancel its jobs in one transaction, so that none can bring it back."""

    def delete(transaction: Transaction) -> None:
        collection = lock_collection(transaction, name)
        sizes = transaction.rows("documents/size", collection=name, id=document_id)
        _require_room_to_delete(store, sizes)
        jobs = transaction.rows("jobs/of_document", collection=name, id=document_id)
        cancel(transaction, [job["id"] for job in jobs])
        (old,) = transaction.rows("documents/clear", collection=name, ids=[document_id])
        if old["cleared"]:
            transaction.rows("documents/delete", collection=name, ids=[document_id])
            record_change(transaction, collection, [document_id], removed=old["cleared"])
        elif not jobs:
            raise no_such_document(name, document_id)

    store.transact(delete)


def delete_collection(store: Store, name: str, seconds: float) -> bool:
    """Hide a collection, and erase it for a while. Unless this returns True, workers finish it."""
    if hide_collection(store, name).segments > MOST_SEGMENTS_AWAITED:
        return False
    deadline = time.monotonic() + seconds
    with suppress(UnavailableError):
        while time.monotonic() < deadline:
            if erase_some(store, name):
                return True
    return False


def hide_collection(store: Store, name: str) -> Collection:
    """Cancel a collection's jobs. From here on, no reader or job sees it."""

    def hide(transaction: Transaction) -> Collection:
        collection = lock_collection(transaction, name)  # First, so no wait holds up the queue.
        transaction.rows("jobs/lock_queue")  # No submission slips in between.
        cancel(transaction, transaction.rows("collections/hide", name=name)[0]["jobs"])
        return collection

    _require_room_to_delete(store, [])
    return store.transact(hide)


def erase_some(store: Store, name: str) -> bool:
    """Delete one transaction's worth of a hidden collection. Returns True once nothing is left."""

    def erase(transaction: Transaction) -> bool:
        try:
            if not lock_collection(transaction, name).deleting:
                return True  # A new collection has the name by now.
        except NotFoundError:
            return True
        documents = transaction.rows("collections/some_documents", name=name)
        batch = leading(documents, "words", WORDS_A_TRANSACTION)
        _require_room_to_delete(store, batch)
        if batch:
            transaction.rows("collections/erase", nodes=[document["node"] for document in batch])
        else:
            transaction.rows("collections/delete_rest", name=name)
        return False

    return store.transact(erase)


def _require_room_to_delete(store: Store, documents: Sequence[Row]) -> None:
    store.require_room(LAST_BYTES + LOG_BYTES_A_WORD * sum(row["words"] for row in documents))
