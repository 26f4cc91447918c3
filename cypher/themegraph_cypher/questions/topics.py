"""A collection's topics, as they were last refreshed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from themegraph.collection.citations import Match, quote
from themegraph.collection.questions.summary import TopicPassages
from themegraph.collection.questions.trends import FollowedTopic
from themegraph.collection.selection import AnalysedDocument
from themegraph.errors import NotFoundError
from themegraph.language.terms import stems_of
from themegraph.model.http import Page
from themegraph.model.paging import cursor_at, place_of, ranked_page
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.topics import Topic, Topics
from themegraph.model.questions.trends import Trend
from themegraph_cypher.browser import topic_link
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.store import Row

EXEMPLARS = 3
FOLLOWED_TOPICS = 6


def topics(selection: StoredSelection, listing: Listing, browser: str | None) -> Topics:
    collection = selection.collection
    records, cursor = ranked_page(topic_records(selection), listing)
    passages = quote_exemplars(selection, records, EXEMPLARS)
    return Topics(
        items=[
            Topic(**record, passages=quoted, browser_url=topic_link(browser, record["node"]))
            for record, quoted in zip(records, passages, strict=True)
        ],
        next=cursor,
        stale=collection.topics_revision < collection.revision,
        granularity=collection.granularity,
    )


def topic_passages(selection: StoredSelection, topic_id: int, listing: Listing) -> Page[Hit]:
    topic, skip = find_topic(selection, topic_id), place_of(listing.cursor, 0)
    matches = members(selection, topic_id, listing.limit, skip)
    documents = selection.analysed(match.document_id for match in matches)
    end = skip + listing.limit
    cursor = cursor_at(end) if end < topic["segments"] else None
    return Page(items=_quoted(documents, topic, matches), next=cursor)


@lru_cache(maxsize=32)
def topic_records(selection: StoredSelection) -> list[Row]:
    return selection.rows("topics/read")


def find_topic(selection: StoredSelection, topic_id: int) -> Row:
    for record in topic_records(selection):
        if record["id"] == topic_id:
            return record
    raise NotFoundError("topic_not_found", f"There is no topic {topic_id} here. List the topics.")


def members(selection: StoredSelection, topic_id: int, limit: int, skip: int = 0) -> list[Match]:
    rows = selection.rows("topics/members", topic=topic_id, skip=skip, limit=limit)
    return _matches(rows[0]["members"])


def quote_exemplars(
    selection: StoredSelection, records: Sequence[Row], each: int
) -> list[list[Citation]]:
    best = [
        _matches(record["exemplars"][:each]) or members(selection, record["id"], each)
        for record in records
    ]
    documents = selection.analysed(match.document_id for matches in best for match in matches)
    return [list(_quoted(documents, *pair)) for pair in zip(records, best, strict=True)]


def followed_topics(selection: StoredSelection, question: Trend) -> list[FollowedTopic]:
    """Return the topics that a trend asks for, or the largest if it asks for nothing."""
    records = [find_topic(selection, topic) for topic in question.topic]
    if not (question.term or records):
        records = topic_records(selection)[:FOLLOWED_TOPICS]
    return [
        FollowedTopic(topic["id"], topic["label"], topic["document_ids"], next(iter(quoted), None))
        for topic, quoted in zip(records, quote_exemplars(selection, records, 1), strict=True)
    ]


@lru_cache(maxsize=4)
def passages_by_topic(selection: StoredSelection) -> TopicPassages:
    """Return the topic of every stretch of a whole collection."""
    stretches = [
        row for row in selection.rows("topics/stretches")[0]["stretches"] if row[1] is not None
    ]
    ids, starts, topics = zip(*stretches, strict=True) if stretches else ((), (), ())
    labels = {record["id"]: record["label"] for record in topic_records(selection)}
    return TopicPassages(ids, starts, topics, labels)


def _matches(rows: list[list[Any]]) -> list[Match]:
    return [Match(document, (start, end), fit) for document, start, end, fit in rows if document]


def _quoted(documents: dict[str, AnalysedDocument], topic: Row, matches: list[Match]) -> list[Hit]:
    quoted = []
    for match in matches:
        if (document := documents.get(match.document_id)) and document.has_segment(match.span):
            stems = {
                stem
                for term in topic["terms"]
                for stem in stems_of(term, document.analysis.language)
            }
            quoted.append(Hit(**vars(quote(document, stems, match.span)), score=match.score))
    return quoted
