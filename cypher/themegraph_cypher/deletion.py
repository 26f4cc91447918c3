"""Deleting documents and collections, with their jobs and all that only they used."""

import time

from themegraph.errors import NotFoundError
from themegraph_cypher.batches import leading
from themegraph_cypher.collection import lock_collection, record_change
from themegraph_cypher.documents import no_such_document
from themegraph_cypher.jobs import cancel
from themegraph_cypher.store import Row, Store, Transaction

WORDS_A_TRANSACTION = 100_000


def delete_document(store: Store, name: str, document_id: str) -> None:
    """Its unfinished jobs are cancelled in the same transaction, so none can bring it back."""

    def delete(transaction: Transaction) -> None:
        collection = lock_collection(transaction, name)
        jobs = transaction.rows("jobs/of_document", collection=name, id=document_id)
        cancel(transaction, [job["id"] for job in jobs])
        if removed := _remove(transaction, name, [document_id]):
            record_change(transaction, collection, [document_id], removed=removed)
        elif not jobs:
            raise no_such_document(name, document_id)

    store.transact(delete)


def hide_collection(store: Store, name: str) -> None:
    """From here on no reader or job sees the collection. `erase_collection` does the rest."""

    def hide(transaction: Transaction) -> None:
        transaction.rows("jobs/lock_queue")  # no submission slips in between
        lock_collection(transaction, name)
        cancel(transaction, transaction.rows("collections/hide", name=name)[0]["jobs"])

    store.transact(hide)


def erase_collection(store: Store, name: str, seconds: float) -> bool:
    """Delete a hidden collection in small transactions, for a while. True once it is gone."""

    def step(transaction: Transaction) -> bool:
        try:
            if not lock_collection(transaction, name).deleting:
                return True  # a new collection has the name by now
        except NotFoundError:
            return True
        if documents := transaction.rows("collections/some_documents", name=name):
            batch = leading(documents, "words", WORDS_A_TRANSACTION)
            _remove(transaction, name, [document["id"] for document in batch])
        else:
            transaction.rows("collections/delete_rest", name=name)
        return False

    deadline = time.monotonic() + seconds
    while not (gone := store.transact(step)) and time.monotonic() < deadline:
        pass
    return gone


def _remove(transaction: Transaction, name: str, ids: list[str]) -> list[Row]:
    ids = sorted(ids)
    (old,) = transaction.rows("documents/clear", collection=name, ids=ids)
    transaction.rows("documents/delete", collection=name, ids=ids)
    return list(old["cleared"])
