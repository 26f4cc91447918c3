"""A collection's topics, their passages, and one document's."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints, changes
from themegraph.collection.citations import quote
from themegraph.collection.questions.summary import TopicPassages
from themegraph.collection.questions.trends import FollowedTopic
from themegraph.collection.selection import Selection
from themegraph.collection.steering.topic_set import TopicRecord
from themegraph.collection.steering.view import TopicView
from themegraph.collection.topics.matrices import NO_TOPIC
from themegraph.language.terms import stems_of
from themegraph.model.http import Page, Paging
from themegraph.model.paging import ranked_page
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.topics import PassageCounts, PassageTopic, Topic
from themegraph.model.questions.trends import Trend

EXEMPLARS = 3
FOLLOWED_TOPICS = 6


class TopicSize(NamedTuple):
    """How much of the chosen documents one topic has."""

    topic: TopicRecord
    segments: int = 0
    passages: int = 0
    share: float = 0


def topic_sizes(view: TopicView, chosen: Bools, level: int) -> list[TopicSize]:
    """Return the topics of a level that these documents have, largest first, and every code."""
    placed = view.levels[level]
    counted = placed.among(chosen)

    def tally(topic: Ints) -> list[int]:
        return list(np.bincount(topic[topic != NO_TOPIC], minlength=placed.shape[1]).tolist())

    passages = tally(placed.topic[counted])
    segments = tally(placed.segment_topic[counted & changes(placed.segment)])
    share = (chosen @ placed.shares / max(chosen.sum(), 1)).round(6).tolist()
    sizes = [
        TopicSize(topic, segments[own], passages[own], share[own])
        for own, topic in view.topics.items()
        if topic.level == level and (passages[own] or topic.code)
    ]
    return sorted(sizes, key=lambda size: (-size.segments, -size.passages, size.topic.id))


def described_topics(
    selection: Selection,
    view: TopicView,
    sizes: Sequence[TopicSize],
    quotes: int = EXEMPLARS,
    document_ids: bool = True,
) -> list[Topic]:
    """Give each topic its documents, and so many quotes."""
    topics, ids = [size.topic for size in sizes], selection.catalog.ids
    led = [selection.chosen & (view.levels[topic.level].main == topic.id) for topic in topics]
    return [
        Topic(
            **topic._asdict(),
            segments=segments,
            passage_count=passages,
            share=share,
            document_count=np.count_nonzero(own),
            document_ids=[ids[at] for at in np.flatnonzero(own).tolist()] if document_ids else [],
            passages=quoted,
        )
        for (topic, segments, passages, share), own, quoted in zip(
            sizes, led, typical_quotes(selection, view, topics, quotes), strict=True
        )
    ]


def passage_counts(view: TopicView, chosen: Bools) -> PassageCounts:
    """Count the passages of these documents, and those that no listed topic has."""
    placed = view.levels[0]
    counted = placed.among(chosen)
    left_out = np.count_nonzero(view.found.finest[counted] == NO_TOPIC)
    unlisted = np.count_nonzero(placed.topic[counted] == NO_TOPIC)
    return PassageCounts(total=counted.sum(), left_out=left_out, hidden=unlisted - left_out)


def documents_left_out(view: TopicView, chosen: Bools) -> int:
    """Count those of these documents that the topics were found among, and that are in none."""
    placed = view.levels[0]
    considered = np.flatnonzero(np.bincount(placed.document[placed.among(chosen)]))
    return int(np.count_nonzero(placed.main[considered] == NO_TOPIC))


def topic_passages(selection: Selection, view: TopicView, topic: int, paging: Paging) -> Page[Hit]:
    """List a topic's passages, the most typical first."""
    record = view.find(topic)
    passages, cursor = ranked_page(_members(selection, view, record).tolist(), paging)
    return Page(items=_quoted(selection, view, [(record, passages)])[0], next=cursor)


def left_out_passages(selection: Selection, view: TopicView, paging: Paging) -> Page[Hit]:
    """List the passages that fit no topic, in the order of their documents."""
    unfit = (view.found.finest == NO_TOPIC) & view.levels[0].among(selection.chosen)
    passages, cursor = ranked_page(np.flatnonzero(unfit).tolist(), paging)
    nothing = TopicRecord(NO_TOPIC, level=0, label="", terms=[], parent=None, exemplars=[])
    return Page(items=_quoted(selection, view, [(nothing, passages)])[0], next=cursor)


def document_passages(view: TopicView, document: int, level: int) -> list[PassageTopic]:
    """List the passages of a document of the catalog. One newer than the topics has none."""
    found, placed = view.found, view.levels[level]
    own = placed.document == document
    rows = np.column_stack([found.start[own], found.end[own], placed.topic[own]]).tolist()
    return [
        PassageTopic(start=start, end=end, topic=None if topic == NO_TOPIC else topic)
        for start, end, topic in rows
    ]


def followed_topics(selection: Selection, view: TopicView, question: Trend) -> list[FollowedTopic]:
    """Return the topics that a trend asks for, or the largest if it asks for nothing."""
    topics = list(map(view.find, question.topic))
    if not (question.term or topics):
        topics = [size.topic for size in topic_sizes(view, selection.chosen, 0)[:FOLLOWED_TOPICS]]
    return [
        FollowedTopic(
            topic.id,
            topic.label,
            view.levels[topic.level].shares[:, [topic.id]].toarray().ravel(),
            next(iter(quoted), None),
        )
        for topic, quoted in zip(topics, typical_quotes(selection, view, topics, 1), strict=True)
    ]


def passages_by_topic(view: TopicView, level: int) -> TopicPassages:
    """Return the topic of every passage, for a summary."""
    placed, labels = view.levels[level], {own: topic.label for own, topic in view.topics.items()}
    return TopicPassages(placed.document, view.found.start, placed.topic, labels, placed.fit)


def typical_quotes(
    selection: Selection, view: TopicView, topics: Sequence[TopicRecord], each: int
) -> list[list[Citation]]:
    """Quote up to so many passages of each topic.

    Where the narrowing leaves none of a topic's exemplars, its most typical passages serve.
    """
    best = []
    for topic in topics:
        members = _members(selection, view, topic)
        exemplars = np.array(topic.exemplars, np.intp)
        exemplars = exemplars[np.isin(exemplars, members)]
        best.append((topic, (exemplars if len(exemplars) else members)[:each].tolist()))
    return [list(hits) for hits in _quoted(selection, view, best)]


def _members(selection: Selection, view: TopicView, topic: TopicRecord) -> Ints:
    """A topic's passages in the chosen documents, the most typical first."""
    placed = view.levels[topic.level]
    members = np.flatnonzero(placed.topic == topic.id)
    members = members[selection.chosen[placed.document[members]]]
    return members[np.argsort(-placed.fit[members], kind="stable")]


def _quoted(
    selection: Selection, view: TopicView, wanted: Sequence[tuple[TopicRecord, Sequence[int]]]
) -> list[list[Hit]]:
    found, owner = view.found, view.levels[0].document
    documents = selection.read(owner.item(at) for _, passages in wanted for at in passages)

    def hit(topic: TopicRecord, at: int) -> Hit:
        document = documents[owner.item(at)]
        language = document.analysis.language
        stems = {stem for term in topic.terms for stem in stems_of(term.lower(), language)}
        stems -= set(ascii_lowercase)  # the "a" of "cooked a dessert" would be marked everywhere
        citation = quote(document, stems, (found.start.item(at), found.end.item(at)))
        return Hit(**vars(citation), score=view.levels[topic.level].fit.item(at))

    return [
        [hit(topic, at) for at in passages if owner.item(at) in documents]
        for topic, passages in wanted
    ]
