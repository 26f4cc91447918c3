"""`themegraph check`: what must hold of a collection's graph. Each rule is a query for breaches."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from themegraph_cypher.collection import lock_collection
from themegraph_cypher.documents import read_documents
from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import select
from themegraph_cypher.schema import require_current_format
from themegraph_cypher.store import Store, Transaction
from themegraph_cypher.topics.state import read_topic_set

DOCUMENTS_A_CHECK = 20
TOLERANCE = 1e-6


def breaches(store: Store, names: list[str] | None = None) -> Iterator[str]:
    """Yield a line for each thing that is wrong in these collections, or in the whole store.

    It is safe while workers write, since each step holds a collection's lock, briefly.
    """
    require_current_format(store)
    every = store.rows("collections/read", names=None, after="", limit=2**31)
    for name in names or [row["collection"]["name"] for row in every]:
        for page in document_pages(select(store, name), DOCUMENTS_A_CHECK):
            yield from store.transact(partial(_in_documents, name, [info.id for info in page]))
        encoder = read_topic_set(store, select(store, name).collection).encoder
        yield from store.transact(partial(_in_collection, name, encoder))
    # A commit that is being applied shows strays for a moment. Real ones are there twice.
    if names is None and (strays := [row["breach"] for row in store.rows("check/strays")]):
        yield from (row["breach"] for row in store.rows("check/strays") if row["breach"] in strays)


def _in_documents(name: str, ids: list[str], transaction: Transaction) -> list[str]:
    lock_collection(transaction, name)
    stored = read_documents(transaction, name, ids)
    found = []
    for row in transaction.rows("check/documents", collection=name, ids=ids, tolerance=TOLERANCE):
        analysis = stored[row["id"]].analysis
        cuts = [0, *(segment.end for segment in analysis.segments)]
        if row["segments"] != list(map(list, pairwise(cuts))) or cuts[-1] != len(analysis.text):
            row["breaches"].append("its Segments do not cover its text as its Analysis says")
        themerank = dict(row["themerank"])
        row["breaches"] += [
            f"the keyword {keyword.word!r} has another ThemeRank in the graph than in the Analysis"
            for keyword in analysis.keywords
            if themerank.get(keyword.word) != keyword.themerank
        ]
        found += [f"{name}/{row['id']}: {breach}" for breach in row["breaches"]]
    return found


def _in_collection(name: str, encoder: str | None, transaction: Transaction) -> list[str]:
    collection = lock_collection(transaction, name)
    totals = [collection.documents, collection.segments, collection.stems]
    rows = transaction.rows("check/collection", collection=name, totals=totals)
    if not collection.stale:
        rows += transaction.rows("check/topics", collection=name, encoder=encoder)
    return [f"{name}: {row['breach']}" for row in rows]
