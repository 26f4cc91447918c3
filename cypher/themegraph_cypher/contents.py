"""Collections' catalogs and words, kept in this process and brought up to date by their Changes."""

import json
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.corpus import NO_WORDS, Corpus, DocumentWords
from themegraph.collection.selection import AnalysedDocument, Contents
from themegraph.collection.vocabulary import EntryRegister
from themegraph.model.word_index import WordIndex
from themegraph_cypher.collection import Collection, descends_from
from themegraph_cypher.documents import read_documents
from themegraph_cypher.passages import PassageLoader
from themegraph_cypher.store import Store

KEPT_COLLECTIONS = 6
DOCUMENTS_A_READ = 2000
WORDS_A_READ = 2_000_000


@dataclass
class _Kept:
    """One document. Its words are fetched when a question first needs them."""

    entry: CatalogEntry
    words: DocumentWords | None = None


class _Mirror:
    """What this process knows of one collection."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name
        self._lock = threading.Lock()
        self._forget()

    def _forget(self) -> None:
        self._documents: dict[str, _Kept] = {}
        self._register = EntryRegister()
        self._changes = 0
        self._latest: tuple[Collection, Contents] | None = None
        self._passages: PassageLoader | None = None

    def at(self, collection: Collection, encoded: bool) -> Contents:
        """The contents at this revision, or at a later one that another request has seen."""
        with self._lock:
            if self._latest and not descends_from(self._store, collection, self._latest[0].stamp):
                self._forget()  # A backup was restored.
            if self._latest is None or _is_behind(self._latest[0], collection):
                self._update(since=self._latest[0].revision if self._latest else 0)
                kept = self._documents
                catalog = Catalog(own.entry for own in kept.values())
                load = partial(self._corpus, [kept[name] for name in catalog.ids], self._register)
                self._passages = PassageLoader(self._store, collection, catalog, self._passages)
                contents = Contents(
                    catalog,
                    partial(load, collection.query_languages),
                    partial(self._read, kept),
                    self._passages.load,
                    partial(self._texts_with, kept),
                )
                self._latest = collection, contents
            if self._passages and (encoded or not collection.stale):
                self._passages.hurry()
            return self._latest[1]

    def _update(self, since: int) -> None:
        """The documents are copied, since earlier Contents may still be in use."""
        if self._changes > 2 * len(self._documents):  # most of the register's words may be gone
            self._forget()
            since = 0
        documents, after, changes = dict(self._documents), "", 0
        where = {"collection": self._name, "since": since, "limit": DOCUMENTS_A_READ}
        while rows := self._store.rows("documents/catalog", after=after, **where):
            for document_id, digest, date, words, metadata, title, cuts in rows[0]["documents"]:
                documents.pop(document_id, None)
                if digest and cuts:
                    details = date, words, json.loads(metadata), cuts, digest, title
                    documents[document_id] = _Kept(CatalogEntry(document_id, *details))
                after, changes = document_id, changes + 1
        self._documents = documents
        self._changes += changes if since else 0

    def _corpus(
        self, documents: Sequence[_Kept], register: EntryRegister, languages: list[str]
    ) -> Corpus:
        for batch in _batches(own for own in documents if own.words is None):
            for row in self._store.rows("documents/words", collection=self._name, ids=list(batch)):
                own = batch[row["id"]]
                if row["digest"] == own.entry.digest and row["words"]:  # or a later revision does
                    own.words = DocumentWords.of(WordIndex.unpack(row["words"]), register)
        return Corpus([own.words or NO_WORDS for own in documents], register, languages)

    def _read(self, kept: dict[str, _Kept], ids: Iterable[str]) -> dict[str, AnalysedDocument]:
        stored = read_documents(self._store, self._name, ids)
        return {
            name: own.analysed
            for name, own in stored.items()
            if own.digest == kept[name].entry.digest
        }

    def _texts_with(
        self, kept: dict[str, _Kept], ids: Iterable[str], string: str
    ) -> dict[str, str]:
        wanted = {"collection": self._name, "ids": list(ids), "string": string.lower()}
        (row,) = self._store.rows("documents/texts_with", **wanted)
        return {
            name: text
            for name, digest, text in row["documents"]
            if digest == kept[name].entry.digest
        }


def contents_of(store: Store, collection: Collection, encoded: bool = False) -> Contents:
    """Return a collection's contents. Only what changed since the last call is fetched.

    While a collection is stale, its passages may lag a little behind the workers. A caller that
    knows them to be all `encoded` gets them all.
    """
    return _mirror(store, collection.name, collection.created).at(collection, encoded)


@lru_cache(maxsize=KEPT_COLLECTIONS)
def _mirror(store: Store, name: str, _identity: object) -> _Mirror:
    return _Mirror(store, name)


def _is_behind(known: Collection, now: Collection) -> bool:
    """A new collection gets its first encoder a moment later, and that starts no revision."""
    return known.revision < now.revision or (known.encoder is None and now.encoder is not None)


def _batches(documents: Iterable[_Kept]) -> Iterator[dict[str, _Kept]]:
    batch, words = {}, 0
    for document in documents:
        batch[document.entry.id] = document
        words += document.entry.words
        if len(batch) == DOCUMENTS_A_READ or words >= WORDS_A_READ:
            yield batch
            batch, words = {}, 0
    if batch:
        yield batch
