"""The Client: every route as a typed method. It pages, waits and retries by itself."""

from collections.abc import Iterator, Sequence
from typing import Any, Unpack

from themegraph.client.ingesting import Ingesting
from themegraph.client.questions import NarrowingKeywords
from themegraph.client.topics import TopicMethods
from themegraph.model.analysis import Analysis, SummarySentence
from themegraph.model.document import MAX_CHARACTERS
from themegraph.model.http import Page
from themegraph.model.questions.excerpts import Excerpt, OutlineEntry
from themegraph.model.questions.graph import Explanation, Graph, PhraseExplanation
from themegraph.model.questions.search import SimilarDocument
from themegraph.model.records import ApiKey, CollectionInfo, DocumentInfo
from themegraph.model.submissions import Details


class Client(Ingesting, TopicMethods):
    """A connection to the service, with a method for each of its routes.

    A ranked list is fetched up to `limit` items. Any other list is an iterator over them all.
    """

    def collections(self) -> Iterator[CollectionInfo]:
        """Iterate over the collections that this key sees."""
        return self._items(Page[CollectionInfo], ("collections",), {})

    def create_collection(self, collection: str) -> CollectionInfo:
        """Make an empty collection, unless it exists."""
        return self._call(CollectionInfo, "PUT", ("collections", collection))

    def delete_collection(self, collection: str) -> None:
        """Delete a collection with all its documents, and cancel its jobs."""
        self._send("DELETE", ("collections", collection))

    def documents(
        self,
        collection: str,
        name: str | None = None,
        sort: str | None = None,
        descending: bool | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Iterator[DocumentInfo]:
        """Iterate over a collection's documents, without their texts.

        `name` is a part of the id or the title. `sort` is id, name, date, words or metadata.KEY.
        """
        route = ("collections", collection, "documents")
        params = {**only, "name": name, "sort": sort, "descending": descending, "limit": 1000}
        return self._items(Page[DocumentInfo], route, params)

    def document(self, collection: str, id: str) -> Analysis:
        """Return a stored document's Analysis."""
        return self._call(Analysis, "GET", _document(collection, id))

    def describe(self, collection: str, id: str, **details: Any) -> Details:
        """Change a document's `title`, `date` or `metadata`, without analysing it again."""
        return self._call(Details, "PATCH", _document(collection, id), json=details)

    def delete(self, collection: str, id: str) -> None:
        """Delete a document, and cancel its unfinished jobs."""
        self._send("DELETE", _document(collection, id))

    def document_summary(
        self, collection: str, id: str, words: int | None = None, sentences: int | None = None
    ) -> list[SummarySentence]:
        """Summarise one document in at most so many words or sentences."""
        route, length = (
            _document(collection, id, "summary"),
            {"words": words, "sentences": sentences},
        )
        return list(self._items(Page[SummarySentence], route, length))

    def outline(self, collection: str, id: str) -> Iterator[OutlineEntry]:
        """Iterate over a document's segments, without fetching its text."""
        route = _document(collection, id, "outline")
        return self._items(Page[OutlineEntry], route, {"limit": 1000})

    def text(
        self,
        collection: str,
        id: str,
        segment: int | None = None,
        start: int | None = None,
        end: int | None = None,
        markdown: bool = False,
    ) -> Excerpt:
        """Cite one segment of a document, or what lies between two offsets, or all of it.

        With `markdown`, the text of a Markdown file has its code fences and link targets.
        """
        stretch = {"segment": segment, "start": start, "end": end, "characters": MAX_CHARACTERS}
        route = _document(collection, id, "text")
        return self._call(Excerpt, "GET", route, params={**stretch, "markdown": markdown})

    def graph(self, collection: str, id: str, words: int | None = None) -> Graph:
        """Return a document's words and edges, which have `to_networkx()` and `to_py2neo()`."""
        route = _document(collection, id, "graph")
        return self._call(Graph, "GET", route, params={"words": words})

    def explain(self, collection: str, id: str, word: str) -> Explanation:
        """Return the edges that add up to a word's ThemeRank, and their sentences."""
        return self._call(Explanation, "GET", _document(collection, id, "keywords", word))

    def explain_keyphrase(self, collection: str, id: str, phrase: str) -> PhraseExplanation:
        """Return a keyphrase's rank and words, and every sentence that mentions it."""
        return self._call(PhraseExplanation, "GET", _document(collection, id, "keyphrases", phrase))

    def document_html(self, collection: str, id: str) -> str:
        """Return a document's page of the workbench, as one file that needs no server."""
        return self._send("GET", _document(collection, id, "html")).text

    def similar(
        self, collection: str, id: str, limit: int = 10, **only: Unpack[NarrowingKeywords]
    ) -> list[SimilarDocument]:
        """Find the documents nearest to one, with the terms that they share."""
        route = _document(collection, id, "similar")
        return self._best(Page[SimilarDocument], route, only, limit)

    def keys(self) -> Iterator[ApiKey]:
        """Iterate over the named API keys. This needs the owner's key."""
        return self._items(Page[ApiKey], ("keys",), {})

    def create_key(
        self, name: str, write: bool = False, collections: Sequence[str] | None = None
    ) -> ApiKey:
        """Make an API key. The result is the only place where its secret is shown."""
        body = {"name": name, "write": write, "collections": collections}
        return self._call(ApiKey, "POST", ("keys",), json=body)

    def revoke_key(self, name: str) -> None:
        """Revoke a named API key, at once."""
        self._send("DELETE", ("keys", name))


def _document(collection: str, id: str, *rest: str) -> tuple[str, ...]:
    return ("collections", collection, "documents", id, *rest)
