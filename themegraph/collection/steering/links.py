"""A TopicView as the nodes and relationships that the graph shows."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from themegraph.arrays import changes
from themegraph.collection.questions.topics import EXEMPLARS, topic_sizes
from themegraph.collection.steering.encoding import fingerprint
from themegraph.collection.steering.topic_set import TopicRecord
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.discovery import LEVELS, NO_TOPIC

FIT_DIGITS = 3  # with more, every link would be written again after the smallest change


def topic_nodes(view: TopicView) -> list[dict[str, Any]]:
    """Return each topic's `properties`, its `parent`, and its `exemplars` among the segments."""
    everything = np.ones(len(view.catalog), bool)
    return [
        {
            "properties": {
                **{name: getattr(topic, name) for name in ("id", "level", "label", "terms")},
                "segments": segments,
                "passages": passages,
            },
            "parent": topic.parent,
            "exemplars": _exemplars(view, topic) if level == 0 else [],
        }
        for level in LEVELS
        for topic, segments, passages, _ in topic_sizes(view, everything, level)
    ]


def document_links(view: TopicView, only: list[str] | None = None) -> Iterator[dict[str, Any]]:
    """Yield the topics of each document, or `only` of some: `main`, `segments` and `passages`.

    `mark` is a hash of these, so that the graph need not be touched where nothing has changed.
    """
    found, default, fine = view.found, view.levels[0], view.levels[1]
    weight = default.words * (default.topic == default.segment_topic)
    total = np.bincount(default.segment, weight)
    segment_fit = (np.bincount(default.segment, weight * default.fit) / total)[default.segment]
    wanted = np.arange(len(view.catalog)) if only is None else view.catalog.numbers(only)
    rows = np.flatnonzero(np.isin(default.document, wanted))
    document, opens = default.document[rows], changes(default.segment)[rows].tolist()
    by_segment = [found.segment, default.segment_topic, segment_fit.round(FIT_DIGITS)]
    by_passage = [found.segment, fine.topic, fine.fit.round(FIT_DIGITS), found.start, found.end]
    segments, passages = (
        list(zip(*(column[rows].tolist() for column in columns), strict=True))
        for columns in (by_segment, by_passage)
    )
    for first, end in pairwise([*np.flatnonzero(changes(document)).tolist(), len(rows)]):
        number, own = document.item(first), range(first, end)
        links = {
            "main": default.main.item(number),
            "segments": [segments[at] for at in own if opens[at] and segments[at][1] >= 0],
            "passages": [passages[at] for at in own if passages[at][1] != NO_TOPIC],
        }
        entry = view.catalog.entries[number]
        yield links | {"id": entry.id, "digest": entry.digest, "mark": fingerprint(repr(links))}


def _exemplars(view: TopicView, topic: TopicRecord) -> list[tuple[str, int]]:
    """Segments that are in the topic, each as its document's id and its position."""
    found, placed = view.found, view.levels[0]
    eligible = (placed.topic == topic.id) & (placed.segment_topic == topic.id)
    best = [at for at in topic.exemplars if eligible[at]]
    if not best:
        members = np.flatnonzero(eligible)
        best = members[np.argsort(-placed.fit[members], kind="stable")[:EXEMPLARS]].tolist()
    return list(
        dict.fromkeys((found.ids[found.document[at]], found.segment.item(at)) for at in best)
    )
