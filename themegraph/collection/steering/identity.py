"""Stable ids: a topic that has much the same passages as an earlier one takes that one's id.

Passages are known by their wording, so a document's id, date and metadata make no difference.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple, Self

import msgpack
import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.collection.topics.discovery import LEVELS, NO_TOPIC, Discovery, TopicLevel

SAME_TOPIC = 0.25  # the least Jaccard index: the largest of three parts continues the whole
REMEMBERED_SETTINGS = 12  # enough to go through every whole granularity and back
REMEMBERED_PASSAGES = 10_000  # a sample, in which a topic of a thousandth still has ten


class Memory(NamedTuple):
    """The topics that were last found under one setting, by a sample of their passages."""

    setting: str
    rows: bytes
    """By passage: its fingerprint, and its topic's id at each level."""

    @classmethod
    def of(cls, setting: str, found: TopicSet) -> Self:
        """Sample the passages by their fingerprints, which are as good as random."""
        sample = np.unique(found.fingerprint, return_index=True)[1][:REMEMBERED_PASSAGES]
        columns = [found.fingerprint, *map(found.topic_at, LEVELS)]
        return cls(setting, np.column_stack(columns)[sample].astype("<i8").tobytes())

    def likeness(self, fingerprint: Ints, level: int, topic: Ints) -> dict[tuple[int, int], float]:
        """Return the Jaccard index of each old id and new topic, among the passages of both."""
        rows = np.frombuffer(self.rows, "<i8").reshape(-1, 1 + len(LEVELS))
        _, then, now = np.intersect1d(rows[:, 0], fingerprint, return_indices=True)
        old, new = rows[then, 1 + LEVELS.index(level)].tolist(), topic[now].tolist()
        old_size, new_size = Counter(old), Counter(new)
        return {
            (one, other): shared / (old_size[one] + new_size[other] - shared)
            for (one, other), shared in Counter(zip(old, new, strict=True)).items()
            if NO_TOPIC not in (one, other)
        }


@dataclass(frozen=True)
class History:
    """What a collection remembers of its topics. It holds no text but the codes' names."""

    next_id: int = 0
    """No id is given twice to different topics."""
    codes: Mapping[str, int] = field(default_factory=dict)
    """The id of every code that there has been, by its case-folded name."""
    memories: list[Memory] = field(default_factory=list)
    """The latest first. With one for each setting, going back to a setting brings back its ids."""

    def ids_for(
        self, discovery: Discovery, fingerprint: Ints, kept: Ints, setting: str
    ) -> dict[int, list[int]]:
        """Return, by level, an id for each topic of a discovery.

        `kept` is, by passage, the id of the edited topic that it was made to stay in, if any.
        """
        fresh, ids = count(self.next_id), {}
        for level in sorted(LEVELS, key=abs):  # so the default level starts with the lowest ids
            found = discovery.levels[level]
            heirs = {
                number: self.codes.get(topic.label.casefold())
                for number, topic in enumerate(found.topics)
                if topic.code is not None
            }
            taken = set(self.codes.values())
            pairs = [*_kept(found, kept)] if level == 0 else []
            for old, number in pairs + self._best_first(fingerprint, level, found.topic, setting):
                if old not in taken and number not in heirs:
                    heirs[number] = old
                    taken.add(old)
            inherited = map(heirs.get, range(len(found.topics)))
            ids[level] = [next(fresh) if old is None else old for old in inherited]
        return ids

    def after(self, setting: str, found: TopicSet) -> "History":
        """Return the history with these topics as its latest."""
        memories = self.memories
        if (found.finest != NO_TOPIC).any():  # an emptied collection may be filled again
            others = [memory for memory in memories if memory.setting != setting]
            memories = [Memory.of(setting, found), *others][:REMEMBERED_SETTINGS]
        codes = {topic.label.casefold(): topic.id for topic in found.topics if topic.code}
        next_id = max(self.next_id, max(found.by_id, default=-1) + 1)
        return History(next_id, {**self.codes, **codes}, memories)

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return bytes(msgpack.packb([self.next_id, self.codes, self.memories]))

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        next_id, codes, memories = msgpack.unpackb(packed)
        return cls(next_id, codes, [Memory(*row) for row in memories])

    def _best_first(
        self, fingerprint: Ints, level: int, topic: Ints, setting: str
    ) -> list[tuple[int, int]]:
        """Pairs of an old id and a new topic. Of equally good ones, this setting's own go first."""
        pairs = sorted(
            (-jaccard, memory.setting != setting, age, old, number)
            for age, memory in enumerate(self.memories)
            for (old, number), jaccard in memory.likeness(fingerprint, level, topic).items()
            if jaccard >= SAME_TOPIC
        )
        return [(old, number) for *_, old, number in pairs]


def _kept(found: TopicLevel, kept: Ints) -> Iterator[tuple[int, int]]:
    """Each edited topic's id, with the new topics that hold its passages."""
    held = (kept >= 0) & (found.topic != NO_TOPIC)
    pairs = Counter(zip(kept[held].tolist(), found.topic[held].tolist(), strict=True))
    return (pair for pair, _ in pairs.most_common())
