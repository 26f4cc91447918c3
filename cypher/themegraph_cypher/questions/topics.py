"""A collection's topics, as they were last refreshed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from themegraph.errors import NotFoundError
from themegraph.language.terms import stems_of
from themegraph.model.http import Page
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.topics import Topic, Topics
from themegraph_cypher.browser import topic_link
from themegraph_cypher.documents import StoredDocument
from themegraph_cypher.paging import cursor_at, place_of, ranked_page
from themegraph_cypher.questions.citations import quote
from themegraph_cypher.questions.search import Match
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.store import Row

EXEMPLARS = 3


def topics(selection: Selection, listing: Listing, browser: str | None) -> Topics:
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


def topic_passages(selection: Selection, topic_id: int, listing: Listing) -> Page[Hit]:
    topic, skip = find_topic(selection, topic_id), place_of(listing.cursor, 0)
    matches = members(selection, topic_id, listing.limit, skip)
    documents = selection.documents(match.document_id for match in matches)
    end = skip + listing.limit
    cursor = cursor_at(end) if end < topic["segments"] else None
    return Page(items=_quoted(documents, topic, matches), next=cursor)


@lru_cache(maxsize=32)
def topic_records(selection: Selection) -> list[Row]:
    return selection.rows("topics/read")


def find_topic(selection: Selection, topic_id: int) -> Row:
    for record in topic_records(selection):
        if record["id"] == topic_id:
            return record
    raise NotFoundError("topic_not_found", f"There is no topic {topic_id} here. List the topics.")


def members(selection: Selection, topic_id: int, limit: int, skip: int = 0) -> list[Match]:
    rows = selection.rows("topics/members", topic=topic_id, skip=skip, limit=limit)
    return _matches(rows[0]["members"])


def quote_exemplars(
    selection: Selection, records: Sequence[Row], each: int
) -> list[list[Citation]]:
    best = [
        _matches(record["exemplars"][:each]) or members(selection, record["id"], each)
        for record in records
    ]
    documents = selection.documents(match.document_id for matches in best for match in matches)
    return [list(_quoted(documents, *pair)) for pair in zip(records, best, strict=True)]


def _matches(rows: list[list[Any]]) -> list[Match]:
    return [Match(document, (start, end), fit) for document, start, end, fit in rows if document]


def _quoted(documents: dict[str, StoredDocument], topic: Row, matches: list[Match]) -> list[Hit]:
    quoted = []
    for match in matches:
        if (document := documents.get(match.document_id)) and document.has_segment(match.span):
            stems = {stem for term in topic["terms"] for stem in stems_of(term, document.language)}
            quoted.append(Hit(**vars(quote(document, stems, match.span)), score=match.score))
    return quoted
