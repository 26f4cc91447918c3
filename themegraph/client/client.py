"""The Client: every route as a typed method. It pages, waits and retries by itself."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, TypedDict, Unpack

import httpx

from themegraph.client.ingesting import Ingesting
from themegraph.errors import UnavailableError
from themegraph.model.analysis import Analysis, SummarySentence
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.compare import Comparison
from themegraph.model.questions.export import ExportFormat
from themegraph.model.questions.graph import Explanation, Graph
from themegraph.model.questions.paths import TermPath
from themegraph.model.questions.search import SimilarDocument
from themegraph.model.questions.terms import RankedTerm, TermProfile
from themegraph.model.questions.topics import Topic, Topics
from themegraph.model.questions.trends import Trends
from themegraph.model.records import ApiKey, CollectionInfo, DocumentInfo
from themegraph.model.submissions import Details


class NarrowingKeywords(TypedDict, total=False):
    """Which documents count: those within these dates, whose metadata has each "key=value"."""

    since: str | None
    until: str | None
    where: Sequence[str]


class Client(Ingesting):
    """A ranked list is fetched up to `limit` items. Any other is an iterator over them all."""

    def collections(self) -> Iterator[CollectionInfo]:
        return self._items(Page[CollectionInfo], ("collections",), {})

    def create_collection(self, collection: str) -> CollectionInfo:
        return self._call(CollectionInfo, "PUT", ("collections", collection))

    def delete_collection(self, collection: str) -> None:
        self._send("DELETE", ("collections", collection))

    def documents(
        self, collection: str, **only: Unpack[NarrowingKeywords]
    ) -> Iterator[DocumentInfo]:
        route = ("collections", collection, "documents")
        return self._items(Page[DocumentInfo], route, {**only, "limit": 1000})

    def document(self, collection: str, id: str) -> Analysis:
        return self._call(Analysis, "GET", _document(collection, id))

    def describe(self, collection: str, id: str, **details: Any) -> Details:
        """Change `title`, `date` or `metadata`, without analysing again."""
        return self._call(Details, "PATCH", _document(collection, id), json=details)

    def delete(self, collection: str, id: str) -> None:
        self._send("DELETE", _document(collection, id))

    def document_summary(
        self, collection: str, id: str, words: int | None = None, sentences: int | None = None
    ) -> list[SummarySentence]:
        route, length = (
            _document(collection, id, "summary"),
            {"words": words, "sentences": sentences},
        )
        return list(self._items(Page[SummarySentence], route, length))

    def graph(self, collection: str, id: str, words: int | None = None) -> Graph:
        """A document's words and their edges. It has `to_networkx()` and `to_py2neo()`."""
        route = _document(collection, id, "graph")
        return self._call(Graph, "GET", route, params={"words": words})

    def explain(self, collection: str, id: str, word: str) -> Explanation:
        return self._call(Explanation, "GET", _document(collection, id, "keywords", word))

    def similar(
        self, collection: str, id: str, limit: int = 10, **only: Unpack[NarrowingKeywords]
    ) -> list[SimilarDocument]:
        route = _document(collection, id, "similar")
        return self._best(Page[SimilarDocument], route, only, limit)

    def search(
        self,
        collection: str,
        q: str,
        limit: int = 10,
        words: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> list[Hit]:
        route = ("collections", collection, "search")
        return self._best(Page[Hit], route, {**only, "q": q, "words": words}, limit)

    def keyphrases(
        self, collection: str, limit: int = 20, **only: Unpack[NarrowingKeywords]
    ) -> list[RankedTerm]:
        route = ("collections", collection, "keyphrases")
        return self._best(Page[RankedTerm], route, only, limit)

    def term(self, collection: str, term: str, **only: Unpack[NarrowingKeywords]) -> TermProfile:
        route = ("collections", collection, "terms", term)
        return self._call(TermProfile, "GET", route, params=only)

    def path(
        self, collection: str, source: str, target: str, **only: Unpack[NarrowingKeywords]
    ) -> TermPath:
        params = {**only, "from": source, "to": target}
        return self._call(TermPath, "GET", ("collections", collection, "path"), params=params)

    def topics(self, collection: str, wait: float = 0, **only: Unpack[NarrowingKeywords]) -> Topics:
        """All the topics. While they are stale, wait up to `wait` seconds for fresh ones."""
        route, deadline = ("collections", collection, "topics"), time.monotonic() + wait
        while True:
            topics = self._call(Topics, "GET", route, params={**only, "limit": 1000})
            if not topics.stale or time.monotonic() >= deadline:
                rest = {**only, "cursor": topics.next}
                more = self._items(Page[Topic], route, rest) if topics.next else ()
                return topics.model_copy(update={"items": [*topics.items, *more], "next": None})
            time.sleep(0.3)

    def set_topic_granularity(self, collection: str, granularity: float) -> None:
        self._send("PUT", ("collections", collection, "topics"), json={"granularity": granularity})

    def topic_passages(
        self, collection: str, topic: int, **only: Unpack[NarrowingKeywords]
    ) -> Iterator[Hit]:
        """The most typical first."""
        route = ("collections", collection, "topics", topic)
        return self._items(Page[Hit], route, {**only, "limit": 100})

    def summary(
        self,
        collection: str,
        q: str | None = None,
        topic: int | None = None,
        words: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> list[Hit]:
        """Of the whole collection, a query or a topic."""
        params = {**only, "q": q, "topic": topic, "words": words}
        return list(self._items(Page[Hit], ("collections", collection, "summary"), params))

    def trends(
        self,
        collection: str,
        term: Sequence[str] = (),
        topic: Sequence[int] = (),
        interval: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Trends:
        params = {**only, "term": term, "topic": topic, "interval": interval}
        return self._call(Trends, "GET", ("collections", collection, "trends"), params=params)

    def compare(
        self,
        collection: str,
        other: NarrowingKeywords | None = None,
        limit: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Comparison:
        """The narrowed documents against `other`, or against all the rest."""
        others = {f"other_{name}": value for name, value in (other or {}).items()}
        route = ("collections", collection, "compare")
        return self._call(Comparison, "GET", route, params={**only, **others, "limit": limit})

    def export(
        self,
        collection: str,
        format: ExportFormat = "jsonl",
        cursor: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Iterator[bytes]:
        """The file, in pieces as they arrive."""
        route, params = (
            ("collections", collection, "export"),
            {**only, "format": format, "cursor": cursor},
        )
        with closing(self._send("GET", route, params, stream=True)) as response:
            try:
                yield from response.iter_bytes()
            except httpx.TransportError:
                raise UnavailableError(
                    "export_cut_short", "The export broke off. Run it again."
                ) from None

    def keys(self) -> Iterator[ApiKey]:
        return self._items(Page[ApiKey], ("keys",), {})

    def create_key(
        self, name: str, write: bool = False, collections: Sequence[str] | None = None
    ) -> ApiKey:
        body = {"name": name, "write": write, "collections": collections}
        return self._call(ApiKey, "POST", ("keys",), json=body)

    def revoke_key(self, name: str) -> None:
        self._send("DELETE", ("keys", name))


def _document(collection: str, id: str, *rest: str) -> tuple[str, ...]:
    return ("collections", collection, "documents", id, *rest)
