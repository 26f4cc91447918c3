"""A collection's topics: communities of segments that resemble each other across documents."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints

Communities = Callable[[Ints, Ints, Floats, float], tuple[list[int], list[int]]]


class TopicSegment(NamedTuple):
    document: int
    stems: str
    phrases: dict[str, int]


@dataclass(frozen=True)
class FoundTopic:
    label: str
    terms: list[str]
    segments: list[int]
    fit: list[float]
    exemplars: list[int]
    documents: list[int]


def find_topics(
    segments: Sequence[TopicSegment], granularity: float, communities: Communities
) -> list[FoundTopic]:
    """The topics, largest first."""
    if not segments:
        return []
    document = np.array([segment.document for segment in segments])
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(s, len(numbers)) for s in each.stems.split()] for each in segments]
    size = np.array([len(row) for row in rows])
    if not numbers:
        return []
    place = np.repeat(np.arange(len(rows)), size)
    stem = np.array([number for row in rows for number in row])
    counts = sparse.csr_array((np.ones(len(stem)), (place, stem)), (len(rows), len(numbers)))
    spread = (sparse.csr_array((np.ones(len(stem)), (document[place], stem))) > 0).sum(0)
    counts.data = 1 + np.log(counts.data)
    vectors = counts @ sparse.diags_array(np.log1p((document[-1] + 1) / spread) * (spread > 1))
    vectors = sparse.diags_array(1 / np.sqrt((vectors**2).sum(1) + 1e-12)) @ vectors
    anchors = np.arange(0, len(rows), len(rows) // 3000 + 1)
    alike = (vectors[anchors] @ vectors[anchors].T).toarray()
    alike[document[anchors, None] == document[anchors]] = 0
    alike[alike < np.sort(alike)[:, -min(8, len(anchors)), None]] = 0
    edges = sparse.coo_array(np.triu(alike + alike.T))
    if not edges.nnz:
        return []
    nodes, found = communities(edges.row, edges.col, edges.data, 1.3**granularity)
    community = np.unique(found, return_inverse=True)[1]
    centres = sparse.csr_array((np.ones(len(nodes)), (community, np.arange(len(nodes)))))
    centres = centres @ vectors[anchors[nodes]]
    fit = (vectors @ centres.T).toarray() / np.sqrt((centres**2).sum(1))
    topic = np.where(fit.max(1) > 0, fit.argmax(1), -1)
    shares = np.zeros((document[-1] + 1, fit.shape[1] + 1))
    np.add.at(shares, (document, topic + 1), size * (topic >= 0))
    topics = []
    for number in np.unique(topic[topic >= 0]):
        members = np.flatnonzero(topic == number)
        phrases = Counter(phrase for member in members for phrase in segments[member].phrases)
        terms = [phrase for phrase, _ in phrases.most_common(12)]
        topics.append(
            FoundTopic(
                label=", ".join(terms[:3]),
                terms=terms,
                segments=members.tolist(),
                fit=fit[members, number].tolist(),
                exemplars=members[np.argsort(-fit[members, number])[:3]].tolist(),
                documents=np.flatnonzero(shares.argmax(1) == number + 1).tolist(),
            )
        )
    return sorted(topics, key=lambda found: -len(found.documents))
