"""A StoredSelection: the documents of one collection, at one revision, that a question is about."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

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
    since: str | None = None
    until: str | None = None
    where: tuple[str, ...] = ()

    @cached_property
    def ids(self) -> frozenset[str] | None:
        """The documents' ids, or None for all of them."""
        if self == self.whole:
            return None
        selection = self.indexed
        return frozenset(compress(selection.catalog.ids, selection.chosen.tolist()))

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
        if not narrowing.narrows:
            return self.whole
        narrowed = replace(
            self, since=narrowing.since, until=narrowing.until, where=tuple(narrowing.where)
        )
        narrowed._chosen(contents_of(self.store, self.collection).catalog)  # refuses a wrong key
        return narrowed

    @property
    def whole(self) -> "StoredSelection":
        """All the collection's documents."""
        return StoredSelection(self.store, self.collection)

    @property
    def size(self) -> int:
        """How many documents are selected."""
        return self.collection.documents if self == self.whole else self.indexed.size

    @property
    def indexed(self) -> Selection:
        """The same documents with this process's index of them, as most questions take them."""
        contents = contents_of(self.store, self.collection)
        return Selection(contents, self._chosen(contents.catalog))

    def _chosen(self, catalog: Catalog) -> Bools:
        return catalog.narrowed(Narrowing(since=self.since, until=self.until, where=[*self.where]))


def select(store: Store, name: str, narrowing: Narrowing = EVERYTHING) -> StoredSelection:
    """Select documents of a collection as it is now."""
    return StoredSelection(store, applied_collection(store, name)).narrowed(narrowing)
