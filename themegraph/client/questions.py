"""The part of the Client that asks questions across a collection's documents."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from typing import Any, TypedDict, TypeVar, Unpack

import httpx

from themegraph.client.session import Route, Session
from themegraph.errors import UnavailableError
from themegraph.model.http import Page
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.compare import Comparison
from themegraph.model.questions.export import ExportFormat
from themegraph.model.questions.facets import Facet, Facets
from themegraph.model.questions.paths import TermPath
from themegraph.model.questions.search import SearchHit, SearchResults
from themegraph.model.questions.summary import CitedSentence
from themegraph.model.questions.terms import Keyterm, TermProfile
from themegraph.model.questions.trends import Trends

P = TypeVar("P", bound=Page[Any])


class NarrowingKeywords(TypedDict, total=False):
    """Which documents count: those within these dates, whose metadata meets each `where`."""

    since: str | None
    until: str | None
    where: Sequence[str]


class QuestionMethods(Session):
    """Each method takes `since`, `until` and `where`, to narrow the documents."""

    def search(
        self,
        collection: str,
        q: str,
        limit: int = 10,
        words: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> list[SearchHit]:
        """Find the passages about a query, best first, each quoted in about `words` words.

        Every hit mentions the words that `q` has in double quotes, as a term.
        """
        route = ("collections", collection, "search")
        return self._best(Page[SearchHit], route, {**only, "q": q, "words": words}, limit)

    def search_results(
        self,
        collection: str,
        q: str,
        limit: int = 10,
        words: int | None = None,
        cursor: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> SearchResults:
        """Return one page of a search, with the `total` of hits and any `suggestion` for `q`."""
        params = {**only, "q": q, "limit": limit, "words": words, "cursor": cursor}
        return self._call(
            SearchResults, "GET", ("collections", collection, "search"), params=params
        )

    def keyphrases(
        self, collection: str, limit: int = 20, **only: Unpack[NarrowingKeywords]
    ) -> list[Keyterm]:
        """Return the collection's keyphrases, best first, each with its counts."""
        route = ("collections", collection, "keyphrases")
        return self._best(Page[Keyterm], route, only, limit)

    def term(self, collection: str, term: str, **only: Unpack[NarrowingKeywords]) -> TermProfile:
        """Count a word or a phrase, and return its trend, passages, neighbours and flows."""
        route = ("collections", collection, "terms", term)
        return self._call(TermProfile, "GET", route, params=only)

    def mentions(
        self,
        collection: str,
        term: str,
        beside: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Iterator[Citation]:
        """Iterate over every mention of a word or a phrase, with the words around it, by date.

        With another term `beside`, there is one for each sentence that the two share.
        """
        route = ("collections", collection, "terms", term, "mentions")
        return self._items(Page[Citation], route, {**only, "beside": beside, "limit": 500})

    def facets(self, collection: str, **only: Unpack[NarrowingKeywords]) -> Facets:
        """Return the metadata keys that `where` takes, with their commonest values and ranges."""
        route, params = ("collections", collection, "facets"), {**only, "limit": 1000}
        first = self._call(Facets, "GET", route, params=params)
        return self._completed(first, Page[Facet], route, params)

    def path(
        self, collection: str, source: str, target: str, **only: Unpack[NarrowingKeywords]
    ) -> TermPath:
        """Find up to three chains of terms between two terms, with a sentence for each step."""
        params = {**only, "from": source, "to": target}
        return self._call(TermPath, "GET", ("collections", collection, "path"), params=params)

    def summary(
        self,
        collection: str,
        q: str | None = None,
        topic: int | None = None,
        words: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> list[CitedSentence]:
        """Summarise the collection, one topic, or what is said on the question `q`."""
        params = {**only, "q": q, "topic": topic, "words": words}
        route = ("collections", collection, "summary")
        return list(self._items(Page[CitedSentence], route, params))

    def trends(
        self,
        collection: str,
        term: Sequence[str] = (),
        topic: Sequence[int] = (),
        interval: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Trends:
        """Count the documents with each term or topic, period by period.

        `interval` is decade, year, quarter, month, week or day, and otherwise suits the dates.
        """
        params = {**only, "term": term, "topic": topic, "interval": interval}
        return self._call(Trends, "GET", ("collections", collection, "trends"), params=params)

    def compare(
        self,
        collection: str,
        other: NarrowingKeywords | None = None,
        limit: int | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Comparison:
        """Find the terms that set the narrowed documents apart from `other`, or from the rest."""
        others = {f"other_{name}": value for name, value in (other or {}).items()}
        route = ("collections", collection, "compare")
        return self._call(Comparison, "GET", route, params={**only, **others, "limit": limit})

    def export(
        self,
        collection: str,
        format: ExportFormat = "jsonl",
        cursor: str | None = None,
        vectors: bool = False,
        mean: str | None = None,
        by: str | None = None,
        **only: Unpack[NarrowingKeywords],
    ) -> Iterator[bytes]:
        """Iterate over the pieces of an exported file as they arrive.

        For "html", `mean` and `by` name the metadata keys to average and to compare groups by.
        """
        route = ("collections", collection, "export")
        params = {**only, "format": format, "cursor": cursor, "vectors": vectors or None}
        params |= {"mean": mean, "by": by}
        with closing(self._send("GET", route, params, stream=True)) as response:
            try:
                yield from response.iter_bytes()
            except httpx.TransportError:
                raise UnavailableError(
                    "export_cut_short", "The export broke off. Run it again."
                ) from None

    def _completed(
        self, first: P, page: type[Page[Any]], route: Route, params: Mapping[str, object]
    ) -> P:
        """A first page, with the items of all the pages after it."""
        more = self._items(page, route, {**params, "cursor": first.next}) if first.next else ()
        return first.model_copy(update={"items": [*first.items, *more], "next": None})
