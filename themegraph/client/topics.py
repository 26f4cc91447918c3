"""The part of the Client that reads and steers topics."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict, Unpack

from themegraph.client.questions import NarrowingKeywords, QuestionMethods
from themegraph.client.session import Route
from themegraph.model.codebook import Code, Codebook
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.passage_map import MAP_SIDE, MappedPassage, PassageMap
from themegraph.model.questions.topic_statistics import Breakdown, TopicChanges, TopicPair
from themegraph.model.questions.topics import (
    EditedTopic,
    PassageTopic,
    ScopeSetting,
    Topic,
    Topics,
)


class EditKeywords(TypedDict, total=False):
    """What to change about a topic. None, or False for `hidden`, undoes a change."""

    label: str | None
    hidden: bool
    merged_into: int | None


class TopicMethods(QuestionMethods):
    """The methods for a collection's topics. `level` is -1 for coarser ones, and 1 for finer."""

    def topics(
        self,
        collection: str,
        wait: float = 0,
        level: int = 0,
        parent: int | None = None,
        document_ids: bool = True,
        **only: Unpack[NarrowingKeywords],
    ) -> Topics:
        """Return all the topics of a level, or the parts of the topic `parent`.

        While they are stale, wait up to `wait` seconds for fresh ones. `document_ids=False` leaves
        out the ids of each topic's documents.
        """
        route, deadline = _topics(collection), time.monotonic() + wait
        params = {**only, "level": level, "parent": parent, "document_ids": document_ids}
        params["limit"] = 1000
        while True:
            topics = self._call(Topics, "GET", route, params=params)
            if not topics.stale or time.monotonic() >= deadline:
                return self._completed(topics, Page[Topic], route, params)
            time.sleep(0.3)

    def topic_passages(
        self, collection: str, topic: int, **only: Unpack[NarrowingKeywords]
    ) -> Iterator[Hit]:
        """Iterate over a topic's passages, the most typical first."""
        return self._items(Page[Hit], _topics(collection, topic), {**only, "limit": 100})

    def left_out_passages(
        self, collection: str, **only: Unpack[NarrowingKeywords]
    ) -> Iterator[Hit]:
        """Iterate over the passages that fit no topic."""
        return self._items(Page[Hit], _topics(collection, "left-out"), {**only, "limit": 100})

    def passage_map(
        self,
        collection: str,
        key: str | None = None,
        level: int = 0,
        **only: Unpack[NarrowingKeywords],
    ) -> PassageMap:
        """Return a place for each passage, where near means alike, with its value of `key`."""
        params = {**only, "key": key, "level": level}
        return self._call(PassageMap, "GET", _topics(collection, "map"), params=params)

    def mapped_passages(
        self,
        collection: str,
        region: tuple[int, int, int, int] = (0, 0, MAP_SIDE, MAP_SIDE),
        level: int = 0,
        **only: Unpack[NarrowingKeywords],
    ) -> Iterator[MappedPassage]:
        """Iterate over the passages within a left, top, right and bottom edge on the map."""
        edges = dict(zip(("left", "top", "right", "bottom"), region, strict=True))
        params = {**only, **edges, "level": level, "limit": 100}
        return self._items(Page[MappedPassage], _topics(collection, "map", "passages"), params)

    def document_topics(self, collection: str, id: str, level: int = 0) -> list[PassageTopic]:
        """Return a document's passages in order, each with the id of its topic or None."""
        route = ("collections", collection, "documents", id, "topics")
        return list(self._items(Page[PassageTopic], route, {"level": level}))

    def set_topic_granularity(self, collection: str, granularity: float) -> None:
        """Ask for finer topics, above 0, or coarser ones, from now on."""
        self._send("PUT", _topics(collection), json={"granularity": granularity})

    def set_topic_scope(self, collection: str, scope: ScopeSetting) -> None:
        """Ask for topics "across" documents or "within" them from now on, or leave it to "auto"."""
        self._send("PUT", _topics(collection), json={"scope": scope})

    def edit_topic(self, collection: str, topic: int, **edit: Unpack[EditKeywords]) -> EditedTopic:
        """Give a topic a `label`, make it `hidden`, or have it `merged_into` another topic."""
        return self._call(EditedTopic, "PATCH", _topics(collection, topic), json=edit)

    def topic_edits(self, collection: str) -> list[EditedTopic]:
        """Return the topics that have been renamed, hidden or merged into another."""
        return list(self._items(Page[EditedTopic], _topics(collection, "edits"), {}))

    def codebook(self, collection: str) -> Codebook:
        """Return the collection's codebook. Without one, its `codes` are empty."""
        return self._call(Codebook, "GET", ("collections", collection, "codebook"))

    def set_codebook(
        self, collection: str, codes: Codebook | Sequence[str | Code | Mapping[str, object]]
    ) -> Codebook:
        """Make each code a topic. Texts that fit none still form topics of their own.

        A code is a name, or a mapping with a `name` and perhaps a `description`, `terms` and
        `examples`. The collection is made if it is new.
        """
        codebook = codes if isinstance(codes, Codebook) else Codebook.of(codes)
        route = ("collections", collection, "codebook")
        return self._call(Codebook, "PUT", route, json=codebook.model_dump())

    def delete_codebook(self, collection: str) -> None:
        """Delete the codebook, so that all the topics are found freely again."""
        self._send("DELETE", ("collections", collection, "codebook"))

    def breakdown(
        self, collection: str, key: str, level: int = 0, **only: Unpack[NarrowingKeywords]
    ) -> Breakdown:
        """Return each topic's share of each group of a metadata key, and for a number its mean."""
        params = {**only, "key": key, "level": level}
        return self._call(Breakdown, "GET", _topics(collection, "breakdown"), params=params)

    def rising(
        self,
        collection: str,
        split: str | None = None,
        level: int = 0,
        **only: Unpack[NarrowingKeywords],
    ) -> TopicChanges:
        """Compare the topics before and from the date `split`, or in two halves by date."""
        params = {**only, "split": split, "level": level}
        return self._call(TopicChanges, "GET", _topics(collection, "rising"), params=params)

    def topic_pairs(
        self, collection: str, limit: int = 20, level: int = 0, **only: Unpack[NarrowingKeywords]
    ) -> list[TopicPair]:
        """Return the topics that occur together in documents, the strongest pair first."""
        params = {**only, "level": level}
        return self._best(Page[TopicPair], _topics(collection, "pairs"), params, limit)


def _topics(collection: str, *rest: str | int) -> Route:
    return ("collections", collection, "topics", *rest)
