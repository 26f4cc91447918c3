"""A Selection: the documents of one collection, at one revision, that a question is about."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from themegraph.language.frequencies import common_words
from themegraph.language.parsing import parse_phrase
from themegraph.language.stems import Query, bare_words, query_of
from themegraph.language.tokens import Tokens
from themegraph.model.questions.narrowing import Narrowing
from themegraph_cypher.collection import Collection, lock_collection, read_collection
from themegraph_cypher.documents import StoredDocument, narrowed, read_documents
from themegraph_cypher.store import Row, Store

EVERYTHING = Narrowing()
EVERYDAY, RARE = 3.2, 4.5  # -log10 of a word's frequency in its language


@dataclass(frozen=True)
class Selection:
    """Equal selections have equal answers, so `lru_cache` on a function of one is never stale."""

    store: Store
    collection: Collection
    ids: frozenset[str] | None = None
    """None for all the documents."""

    def rows(self, query: str, /, **parameters: object) -> list[Row]:
        ids = None if self.ids is None else list(self.ids)
        return self.store.rows(query, collection=self.collection.name, ids=ids, **parameters)

    def documents(self, ids: Iterable[str]) -> dict[str, StoredDocument]:
        return read_documents(self.store, self.collection.name, ids)

    def narrowed(self, narrowing: Narrowing) -> "Selection":
        return _narrowed(self, narrowing.since, narrowing.until, tuple(narrowing.where))

    @property
    def whole(self) -> "Selection":
        return Selection(self.store, self.collection)

    @property
    def size(self) -> int:
        return self.collection.documents if self.ids is None else len(self.ids)

    def specificity(self, term: str) -> float:
        """From 0.1 for a word as everyday as "year", to 1 for a rare word or a phrase."""
        lists = map(common_words, self.collection.languages[:1])
        rarity = min((float(rarity[ranks.get(term, 0)]) for ranks, rarity in lists), default=RARE)
        return min(max((rarity - EVERYDAY) / (RARE - EVERYDAY), 0.1), 1)

    def parsed(self, text: str) -> list[Tokens]:
        """A user's words, read in each of the collection's languages."""
        return [parse_phrase(text, language) for language in self.collection.languages]

    def queries(self, text: str) -> list[Query]:
        return [query for query in map(query_of, self.parsed(bare_words(text))) if query.phrase]


def select(store: Store, name: str, narrowing: Narrowing = EVERYTHING) -> Selection:
    return _applied(store, read_collection(store, name)).narrowed(narrowing)


@lru_cache(maxsize=256)
def _applied(store: Store, collection: Collection) -> Selection:
    """A revision shows a moment before the rest of its commit does. The lock waits that out."""
    store.transact(lambda transaction: lock_collection(transaction, collection.name))
    return Selection(store, collection)


@lru_cache(maxsize=32)
def _narrowed(
    selection: Selection, since: str | None, until: str | None, where: tuple[str, ...]
) -> Selection:
    narrowing = Narrowing(since=since, until=until, where=list(where))
    ids = narrowed(selection.store, selection.collection.name, narrowing)
    return Selection(selection.store, selection.collection, None if ids is None else frozenset(ids))
