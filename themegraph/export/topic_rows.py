"""The rows of the CSV exports about topics. `sheets` has their columns."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeVar

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, changes
from themegraph.collection.questions import topic_statistics, topics
from themegraph.collection.selection import Selection
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.discovery import LEVELS, NO_TOPIC
from themegraph.model.http import Page, Paging
from themegraph.model.questions.topic_statistics import ByKey, PairListing, TwoPeriods
from themegraph.model.records import DocumentInfo

T = TypeVar("T")
SheetRow = dict[str, object]

ROWS_A_READ = 200
MOST_GROUPS = 60  # a key with more values, such as a name or a price, gets only its means


def quote_rows(selection: Selection, view: TopicView) -> Iterator[SheetRow]:
    """Yield a row for each passage of each topic."""
    for size in topics.topic_sizes(view, selection.chosen, 0):
        own: SheetRow = {"topic": size.topic.id, "topic_label": size.topic.label}
        for hit in every_item(partial(topics.topic_passages, selection, view, size.topic.id)):
            yield own | vars(hit)


def document_rows(view: TopicView, documents: Iterable[DocumentInfo]) -> Iterator[SheetRow]:
    """Yield a row for each topic of each document, or one for a document that has none."""
    placed, shares = view.levels[0], view.levels[0].shares
    counted = changes(placed.segment) & (placed.segment_topic != NO_TOPIC)
    places = (placed.document[counted], placed.segment_topic[counted])
    segments = sparse.csr_array((np.ones(counted.sum(), int), places), placed.shape)
    for info in documents:
        own: SheetRow = {"document_id": info.id, "title": info.title, "date": info.date}
        number = view.catalog.number_of.get(info.id)
        if number is None or placed.main[number] == NO_TOPIC:
            yield own
            continue
        row = slice(*shares.indptr[number : number + 2])
        found = zip(shares.indices[row].tolist(), shares.data[row].tolist(), strict=True)
        for topic, share in sorted(found, key=lambda pair: (-pair[1], pair[0])):
            yield own | {
                "topic": topic,
                "topic_label": view.topics[topic].label,
                "main": topic == placed.main.item(number),
                "share": round(share, 3),
                "segments": int(segments[number, topic]),
            }


def topic_rows(view: TopicView, chosen: Bools) -> Iterator[SheetRow]:
    """Yield a row for each topic of each level, with its size and whether it is rising."""
    for level in LEVELS:
        changed = topic_statistics.rising(view, chosen, TwoPeriods(level=level))
        change = {own.topic: vars(own) | {"split": changed.split} for own in changed.items}
        for topic, segments, passages, share in topics.topic_sizes(view, chosen, level):
            yield (
                change.get(topic.id, {})
                | topic._asdict()
                | {
                    "topic": topic.id,
                    "topic_label": topic.label,
                    "terms": "; ".join(topic.terms),
                    "segments": segments,
                    "passages": passages,
                    "share": share,
                    "main_topic_of": int((view.levels[level].main[chosen] == topic.id).sum()),
                }
            )


def breakdown_rows(view: TopicView, chosen: Bools) -> Iterator[SheetRow]:
    """Yield a row for each topic and group of each key. A number's mean has a row with no group."""
    for key in sorted(view.catalog.facets):
        found = topic_statistics.breakdown(view, chosen, ByKey.model_construct(key=key))
        for topic in found.topics:
            own: SheetRow = {"topic": topic.topic, "topic_label": topic.label, "key": found.key}
            if topic.mean is not None:
                yield own | {"mean": topic.mean}
            if len(found.groups) <= MOST_GROUPS:
                columns = (found.groups, found.documents, topic.documents, topic.share)
                names = ("group", "group_documents", "documents", "share")
                for values in zip(*columns, strict=True):
                    yield own | dict(zip(names, values, strict=True))


def pair_rows(view: TopicView, chosen: Bools) -> Iterator[SheetRow]:
    """Yield a row for each pair of topics that occur together."""
    names = ("topic", "other", "topic_label", "other_label")
    for pair in every_item(
        lambda at: topic_statistics.pairs(view, chosen, PairListing(**vars(at)))
    ):
        yield vars(pair) | dict(zip(names, (*pair.topics, *pair.labels), strict=True))


def every_item(read: Callable[[Paging], Page[T]]) -> Iterator[T]:
    """Yield the items of every page of a list, given how to read one page."""
    page = read(Paging(limit=ROWS_A_READ))
    yield from page.items
    while page.next:
        page = read(Paging(limit=ROWS_A_READ, cursor=page.next))
        yield from page.items
