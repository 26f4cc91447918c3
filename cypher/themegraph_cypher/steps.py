"""What a Python migration is made of: steps that work in batches, and resume after a crash."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from themegraph_cypher.batches import leading
from themegraph_cypher.store import Row, Transaction

# A batch is a few seconds of parsing and some tens of megabytes, or else one longer document.
BATCH_DOCUMENTS = 200
BATCH_WORDS = 100_000


class Advance(NamedTuple):
    """What one batch did."""

    items: int
    place: list[str]
    """Where the next batch starts. The first is given an empty list."""


@dataclass(frozen=True)
class Step:
    """Work that is done a batch a transaction.

    A batch commits together with the record of its place, so each takes effect exactly once.
    """

    doing: str
    """What users are told while they wait, such as "indexing every word"."""
    batch: Callable[[Transaction, list[str]], Advance | None]
    """Does the batch that starts at a place. It returns None if nothing was left to do."""
    count: Callable[[Transaction], int] = lambda _: 0
    """How many items all the batches will do, or 0 if that is not known."""


def each_document(doing: str, visit: Callable[[Transaction, str, list[Row]], None]) -> Step:
    """Make a step that shows every Document to `visit` once, in order of collection and id.

    `visit` gets the transaction, a collection's name, and some of that collection's Documents, each
    as all its properties. As in Cypher, one that it lacks is None. Collections that are being
    deleted are passed over.
    """

    def batch(transaction: Transaction, place: list[str]) -> Advance | None:
        name, after = place or ("", "")
        for collection in transaction.rows("migrations/collections", first=name):
            start = after if collection["name"] == name else ""
            where = {"collection": collection["name"]}
            sizes = transaction.rows(
                "migrations/document_sizes", after=start, limit=BATCH_DOCUMENTS, **where
            )
            if ids := [row["id"] for row in leading(sizes, "words", BATCH_WORDS)]:
                rows = transaction.rows("migrations/documents", ids=ids, **where)
                documents: list[Row] = [defaultdict(lambda: None, row["document"]) for row in rows]
                visit(transaction, collection["name"], documents)
                return Advance(len(ids), [collection["name"], ids[-1]])
        return None

    def count(transaction: Transaction) -> int:
        return int(transaction.rows("migrations/count_documents")[0]["documents"])

    return Step(doing, batch, count)
