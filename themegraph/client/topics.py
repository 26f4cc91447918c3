"""The part of the Client that reads and steers topics."""

import time
from collections.abc import Iterator
from typing import Unpack

from themegraph.client.questions import NarrowingKeywords, QuestionMethods
from themegraph.model.http import Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.topics import Topic, Topics


class TopicMethods(QuestionMethods):
    """The methods for a collection's topics."""

    def topics(self, collection: str, wait: float = 0, **only: Unpack[NarrowingKeywords]) -> Topics:
        """Return all the topics. While they are stale, wait up to `wait` seconds for fresh ones."""
        route, deadline = ("collections", collection, "topics"), time.monotonic() + wait
        while True:
            topics = self._call(Topics, "GET", route, params={**only, "limit": 1000})
            if not topics.stale or time.monotonic() >= deadline:
                return self._completed(topics, Page[Topic], route, only)
            time.sleep(0.3)

    def set_topic_granularity(self, collection: str, granularity: float) -> None:
        """Ask for finer topics, above 0, or coarser ones, from now on."""
        self._send("PUT", ("collections", collection, "topics"), json={"granularity": granularity})

    def topic_passages(
        self, collection: str, topic: int, **only: Unpack[NarrowingKeywords]
    ) -> Iterator[Hit]:
        """Iterate over a topic's passages, the most typical first."""
        route = ("collections", collection, "topics", topic)
        return self._items(Page[Hit], route, {**only, "limit": 100})
