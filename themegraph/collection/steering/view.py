"""A TopicView: the topics as users see them, with their edits, among today's documents."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest
from typing import TypeVar

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, changes
from themegraph.collection.catalog import Catalog
from themegraph.collection.steering.edits import UNEDITED, Edits, merges, no_such_topic
from themegraph.collection.steering.topic_set import TopicRecord, TopicSet, parents_by_id
from themegraph.collection.topics.discovery import LEVELS
from themegraph.collection.topics.matrices import NO_TOPIC, looked_up
from themegraph.errors import NotFoundError

T = TypeVar("T")
GONE = -1


@dataclass(frozen=True)
class Placement:
    """Where the passages are at one level. Topics are named by their ids."""

    topic: Ints
    """By passage."""
    fit: Floats
    """By passage."""
    words: Ints
    """By passage, and at least 1."""
    document: Ints
    """By passage: the number in the catalog, or GONE."""
    segment: Ints
    """By passage: the number of its segment among all the segments."""
    shape: tuple[int, int]
    """How many documents there are, and how many ids."""

    @cached_property
    def main(self) -> Ints:
        """By document: the topic that has most of its words, or NO_TOPIC."""
        return self._leading(self.document, self.shape[0])

    @cached_property
    def segment_topic(self) -> Ints:
        """By passage: the topic that has most of its segment's words, or NO_TOPIC."""
        return self._leading(self.segment, len(self.segment))[self.segment]

    @cached_property
    def shares(self) -> sparse.csr_array:
        """By document and id: how much of the document is on the topic, from 0 to 1."""
        here, placed = self.document != GONE, self.topic != NO_TOPIC
        lengths = np.bincount(self.document[here], self.words[here], self.shape[0])
        documents = self.document[placed]
        share = self.words[placed] / lengths[documents]
        return sparse.csr_array((share, (documents, self.topic[placed])), self.shape)

    def among(self, documents: Bools) -> Bools:
        """Tell which passages are from these documents."""
        return np.append(documents, False)[self.document]

    def _leading(self, group: Ints, groups: int) -> Ints:
        placed = self.topic != NO_TOPIC
        pair = group[placed].astype(np.int64) * self.shape[1] + self.topic[placed]
        pairs, which = np.unique(pair, return_inverse=True)
        order = np.lexsort((-np.bincount(which, self.words[placed]), pairs // self.shape[1]))
        owner, topic = np.divmod(pairs[order], self.shape[1])
        leading = np.full(groups, NO_TOPIC)
        leading[owner[changes(owner)]] = topic[changes(owner)]
        return leading


class TopicView:
    """Passages keep the numbers that they have in the TopicSet.

    Those of a document that has since been replaced or deleted are in no topic.
    """

    def __init__(self, found: TopicSet, edits: Edits, catalog: Catalog) -> None:
        self.found, self.edits, self.catalog = found, edits, catalog
        self._shown_as = np.full(len(found.parent), NO_TOPIC)  # by id
        for topic in sorted(found.topics, key=lambda topic: topic.level):
            self._shown_as[topic.id] = self._resolved(topic.id)
        self.topics = self._edited_topics()
        """The topics of every level that are neither hidden nor merged into another, by id."""
        self.levels = self._placements()
        """By each of LEVELS."""

    def find(self, topic: int) -> TopicRecord:
        """Return a topic, or say what became of it."""
        if topic in self.topics:
            return self.topics[topic]
        if topic not in self.found.by_id:
            raise no_such_topic(topic)
        heir = self._shown_as[topic]
        fate = "is hidden" if heir == NO_TOPIC else f"has been merged into topic {heir}"
        raise NotFoundError("topic_not_found", f"Topic {topic} {fate}. List the topics.")

    def _resolved(self, topic: int) -> int:
        """The topic that this one counts as, or NO_TOPIC. Coarser topics are resolved first."""
        present = [own for own in merges(self.edits, topic) if own in self.found.by_id]
        parent = self.found.by_id[present[-1]].parent
        hidden = any(self.edits.get(own, UNEDITED).hidden for own in present)
        if hidden or (parent is not None and self._shown_as[parent] == NO_TOPIC):
            return NO_TOPIC
        return present[-1]

    def _edited_topics(self) -> dict[int, TopicRecord]:
        members = {own.id: [own] for own in self.found.topics if self._shown_as[own.id] == own.id}
        for topic in self.found.topics:
            if (heir := self._shown_as.item(topic.id)) not in (topic.id, NO_TOPIC):
                members[heir].append(topic)
        return {
            own.id: own._replace(
                label=self.edits.get(own.id, UNEDITED).label or own.label,
                terms=_in_turn(one.terms for one in (own, *merged)),
                exemplars=_in_turn(one.exemplars for one in (own, *merged)),
                parent=self._parent_of([own, *merged]),
            )
            for own, *merged in members.values()
        }

    def _parent_of(self, members: list[TopicRecord]) -> int | None:
        """A code that nothing has gets its parent from what is merged into it."""
        parents = (self._shown_as.item(own.parent) for own in members if own.parent is not None)
        return next((parent for parent in parents if parent != NO_TOPIC), None)

    def _placements(self) -> dict[int, Placement]:
        found, catalog = self.found, self.catalog
        versions = {(entry.id, entry.digest): at for at, entry in enumerate(catalog.entries)}
        numbers = [versions.get(own, GONE) for own in zip(found.ids, found.digests, strict=True)]
        document = np.array(numbers, np.intp)[found.document]
        segment = (changes(found.document) | changes(found.segment)).cumsum() - 1
        shape, words = (len(catalog), len(found.parent)), found.words.clip(1)
        parent = parents_by_id(self.topics.values(), len(found.parent))
        levels, topic = {}, np.where(document == GONE, NO_TOPIC, found.finest)
        for level in reversed(LEVELS):
            topic = looked_up(self._shown_as, topic)
            levels[level] = Placement(topic, found.fit_at(level), words, document, segment, shape)
            topic = looked_up(parent, topic)
        return levels


def _in_turn(lists: Iterable[list[T]]) -> list[T]:
    """The first of each list, then the second of each, without repeats, as many as the longest."""
    rounds = list(zip_longest(*lists))
    items = dict.fromkeys(item for item in chain.from_iterable(rounds) if item is not None)
    return list(items)[: len(rounds)]
