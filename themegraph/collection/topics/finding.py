"""A collection's topics: communities of segments that resemble each other across documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.communities import topic_of_segments
from themegraph.collection.topics.leiden import Communities
from themegraph.collection.topics.matrices import NO_TOPIC
from themegraph.collection.topics.terms import labels_of, topic_terms
from themegraph.collection.topics.vectors import SegmentVectors, grouping

EXEMPLARS = 3
CANDIDATES = 60  # the best members, among which copies are looked for
QUOTABLE = (30, 200)  # stems, which is about 55 to 370 words
DIGITS = 4


class TopicSegment(NamedTuple):
    document: int
    """Documents are numbered from 0, and segments come in order of document and position."""
    stems: str
    """Its search stems, joined by spaces."""
    phrases: dict[str, int]
    """How often it mentions each of its keyphrases, by Term name."""


@dataclass(frozen=True)
class FoundTopic:
    label: str
    terms: list[str]
    segments: list[int]
    fit: list[float]
    """How typical of the topic each of these segments is, from 0 to 1."""
    exemplars: list[int]
    """The best segments to quote, each from another document."""
    documents: list[int]
    """Those with more of their stems in this topic than in any other."""


def find_topics(
    segments: Sequence[TopicSegment], granularity: float, communities: Communities
) -> list[FoundTopic]:
    """The topics, largest first. A higher granularity, from -5 to 5, gives more of them."""
    if not segments:
        return []
    document = np.array([segment.document for segment in segments])
    vectors = SegmentVectors.of(document, (segment.stems for segment in segments))
    topic = topic_of_segments(vectors, granularity, communities)
    if topic.max() == NO_TOPIC:
        return []
    topic, main = _largest_first(vectors, topic)
    terms = topic_terms(vectors, topic, [segment.phrases for segment in segments])
    found = []
    for number, label in enumerate(labels_of(terms)):
        members = np.flatnonzero(topic == number)
        fit = _fit(vectors, members)
        found.append(
            FoundTopic(
                label=label,
                terms=terms[number],
                segments=members.tolist(),
                fit=fit.tolist(),
                exemplars=_exemplars(vectors, members, fit).tolist(),
                documents=np.flatnonzero(main == number).tolist(),
            )
        )
    return found


def _largest_first(vectors: SegmentVectors, topic: Ints) -> tuple[Ints, Ints]:
    """The topic of each segment and the main topic of each document, renumbered.

    Topics are ordered by their main documents, then by their stems, then by their first segment.
    """
    by_topic = grouping(topic, vectors.size)
    stems = grouping(vectors.document) @ by_topic.T
    main = np.where(stems.sum(axis=1) > 0, stems.argmax(axis=1), NO_TOPIC)
    used = list(dict.fromkeys(topic[topic != NO_TOPIC].tolist()))
    documents = np.bincount(main[main != NO_TOPIC], minlength=topic.max() + 1)
    size = by_topic.sum(axis=1)
    used.sort(key=lambda number: (-documents[number], -size[number]))
    rank = np.full(topic.max() + 2, NO_TOPIC)  # the last place is where NO_TOPIC looks
    rank[used] = np.arange(len(used))
    return rank[topic], rank[main]


def _fit(vectors: SegmentVectors, members: Ints) -> Floats:
    """Each member's cosine with the centre of them all."""
    rows = vectors.stems[members]
    centre = vectors.share[members] @ rows
    cosine = rows @ centre / np.linalg.norm(centre) * vectors.shared[members]
    return np.asarray(cosine.round(DIGITS))


def _exemplars(vectors: SegmentVectors, members: Ints, fit: Floats) -> Ints:
    shortest, longest = QUOTABLE
    size = vectors.size[members]
    merit = fit * np.minimum(size / shortest, longest / size).clip(max=1)
    best = members[np.argsort(-merit, kind="stable")]
    best = best[np.sort(np.unique(vectors.document[best], return_index=True)[1])][:CANDIDATES]
    return best[~vectors.copies(best)][:EXEMPLARS]
