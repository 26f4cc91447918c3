"""A TopicSet: what one refresh found, before users' edits."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.matrices import NO_TOPIC, looked_up
from themegraph.collection.topics.space import Scope
from themegraph.model.packing import Packing


def _no_passages() -> Ints:
    return np.zeros(0, np.intp)


class TopicRecord(NamedTuple):
    """One topic. No two share an id, even at different levels."""

    id: int
    level: int
    label: str
    terms: list[str]
    parent: int | None
    exemplars: list[int]
    """The numbers of the best passages to quote."""
    code: bool = False


def parents_by_id(topics: Iterable[TopicRecord], ids: int) -> Ints:
    """Return, for each of so many ids, the id of that topic's parent or NO_TOPIC."""
    parent = np.full(ids, NO_TOPIC)
    for topic in topics:
        parent[topic.id] = NO_TOPIC if topic.parent is None else topic.parent
    return parent


@dataclass(frozen=True, eq=False)
class TopicSet:
    """Three levels of topics, and each passage's place in them. Without arguments it is empty."""

    basis: str = ""
    """Names all that they were found from. While that is the same, so would they be."""
    scope: Scope = "across"
    encoder: str | None = None
    topics: list[TopicRecord] = field(default_factory=list)

    # Indexed by document.
    ids: list[str] = field(default_factory=list)
    digests: list[str] = field(default_factory=list)

    # Indexed by passage, in order of document and position.
    document: Ints = field(default_factory=_no_passages)
    start: Ints = field(default_factory=_no_passages)
    end: Ints = field(default_factory=_no_passages)
    segment: Ints = field(default_factory=_no_passages)
    words: Ints = field(default_factory=_no_passages)
    fingerprint: Ints = field(default_factory=_no_passages)
    finest: Ints = field(default_factory=_no_passages)
    """The id of its topic at the finest level, or NO_TOPIC. The others follow by `parent`."""
    fits: Floats = field(default_factory=partial(np.zeros, 0))
    """How typical it is of its topic: all the passages at the coarsest level, then at the next."""

    @cached_property
    def by_id(self) -> dict[int, TopicRecord]:
        """The topics of every level."""
        return {topic.id: topic for topic in self.topics}

    @cached_property
    def parent(self) -> Ints:
        """By id: the id of the topic's parent, or NO_TOPIC."""
        return parents_by_id(self.topics, max(self.by_id, default=0) + 1)

    def topic_at(self, level: int) -> Ints:
        """Return the id of each passage's topic at a level, or NO_TOPIC."""
        return self.finest if level == 1 else looked_up(self.parent, self.topic_at(level + 1))

    def fit_at(self, level: int) -> Floats:
        """Return how typical each passage is of its topic at a level, from 0 to 1."""
        return np.split(self.fits, 3)[level + 1].astype(float).round(6)

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return _PACKING.pack(self)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        read = cls(**_PACKING.unpack(packed))
        return replace(read, topics=[TopicRecord(*row) for row in read.topics])


_PACKING = Packing(
    version=1,
    lists=["basis", "scope", "encoder", "topics", "ids", "digests"],
    arrays={
        **dict.fromkeys(["document", "start", "end", "segment", "words", "finest"], "<i4"),
        "fingerprint": "<i8",
        "fits": "<f4",
    },
    ascending=["document"],
)
