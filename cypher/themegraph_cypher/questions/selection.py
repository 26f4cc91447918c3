"""A StoredSelection: the documents of one collection, at one revision, that a question is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import numpy as np

from themegraph.arrays import Bools
from themegraph.collection.catalog import Catalog
from themegraph.collection.selection import AnalysedDocument, Selection
from themegraph.model.questions.narrowing import Narrowing
from themegraph_cypher.collection import Collection, applied_collection
from themegraph_cypher.contents import contents_of
from themegraph_cypher.documents import StoredDocument, read_documents
from themegraph_cypher.store import Row, Store

EVERYTHING = Narrowing()


@dataclass(frozen=True)
class StoredSelection:
    """Equal selections have equal answers, so `lru_cache` on a function of one is never stale."""

    store: Store
    collection: Collection
    ids: frozenset[str] | None = None
    """None for all the documents."""

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        """Run a query, with the collection's name and the documents' `ids` as parameters."""
        ids = None if self.ids is None else list(self.ids)
        return self.store.rows(query, collection=self.collection.name, ids=ids, **parameters)

    def documents(self, ids: Iterable[str]) -> dict[str, StoredDocument]:
        """Fetch those of these documents that exist."""
        return read_documents(self.store, self.collection.name, ids)

    def analysed(self, ids: Iterable[str]) -> dict[str, AnalysedDocument]:
        """Fetch those of these documents that exist, ready to be quoted."""
        return {name: document.analysed for name, document in self.documents(ids).items()}

    def narrowed(self, narrowing: Narrowing) -> "StoredSelection":
        """Select those of the collection's documents that a narrowing lets in."""
        return _narrowed(self, narrowing.since, narrowing.until, tuple(narrowing.where))

    @property
    def whole(self) -> "StoredSelection":
        """All the collection's documents."""
        return StoredSelection(self.store, self.collection)

    @property
    def size(self) -> int:
        """How many documents are selected."""
        return self.collection.documents if self.ids is None else len(self.ids)

    @property
    def indexed(self) -> Selection:
        """The same documents with this process's index of them, as most questions take them."""
        contents = contents_of(self.store, self.collection)
        return Selection(contents, _chosen(contents.catalog, self.ids).copy())


def select(store: Store, name: str, narrowing: Narrowing = EVERYTHING) -> StoredSelection:
    """Select documents of a collection as it is now."""
    return StoredSelection(store, applied_collection(store, name)).narrowed(narrowing)


@lru_cache(maxsize=32)
def _narrowed(
    selection: StoredSelection, since: str | None, until: str | None, where: tuple[str, ...]
) -> StoredSelection:
    narrowing = Narrowing(since=since, until=until, where=list(where))
    if not narrowing.narrows:
        return selection.whole
    catalog = contents_of(selection.store, selection.collection).catalog
    ids = frozenset(compress(catalog.ids, catalog.narrowed(narrowing).tolist()))
    return StoredSelection(selection.store, selection.collection, ids)


@lru_cache(maxsize=4)  # a page asks several questions about the same documents
def _chosen(catalog: Catalog, ids: frozenset[str] | None) -> Bools:
    chosen = np.full(len(catalog), ids is None)
    chosen[catalog.numbers(ids or ())] = True
    return chosen
