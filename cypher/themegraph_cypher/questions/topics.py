"""A collection's topics, as they were last refreshed and as users have edited them."""

from functools import lru_cache
from typing import NamedTuple

from themegraph.collection.catalog import Catalog
from themegraph.collection.questions import topics as questions
from themegraph.collection.selection import Selection
from themegraph.collection.steering.edits import described
from themegraph.collection.steering.encoding import cuts_of
from themegraph.collection.steering.view import TopicView
from themegraph.model.http import Page
from themegraph.model.paging import ranked_page
from themegraph.model.questions.topics import EditedTopic, PassageTopic, Topic, TopicListing, Topics
from themegraph_cypher.browser import topic_link
from themegraph_cypher.contents import KEPT_COLLECTIONS
from themegraph_cypher.documents import read_document
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.topics.encoders import NO_ENCODER, encoder_warnings
from themegraph_cypher.topics.state import read_edits, read_topic_set


class SelectedTopics(NamedTuple):
    """Some documents and the collection's topics, which number the documents alike."""

    selection: Selection
    view: TopicView


def selected_topics(stored: StoredSelection) -> SelectedTopics:
    """Return what the questions about topics take."""
    selection = stored.indexed
    return SelectedTopics(selection, _view(stored.whole, selection.catalog))


def topics(stored: StoredSelection, listing: TopicListing, browser: str | None) -> Topics:
    """List the topics of a level, or the parts of one topic."""
    collection, (selection, view) = stored.collection, selected_topics(stored)
    level = listing.level if listing.parent is None else view.find(listing.parent).level + 1
    sizes = questions.topic_sizes(view, selection.chosen, level) if level in view.levels else []
    wanted = [size for size in sizes if listing.parent in (None, size.topic.parent)]
    page, cursor = ranked_page(wanted, listing)
    items = questions.described_topics(selection, view, page, document_ids=listing.document_ids)
    return Topics(
        items=_linked(stored, items, browser),
        next=cursor,
        stale=collection.stale,
        level=min(level, max(view.levels)),
        granularity=collection.granularity,
        scope=view.found.scope,
        scope_setting=collection.topic_scope,
        encoder=view.found.encoder,
        passage_counts=questions.passage_counts(view, selection.chosen),
        documents_left_out=questions.documents_left_out(view, selection.chosen),
        warnings=encoder_warnings(stored.store) if collection.encoder == NO_ENCODER else [],
    )


def topic_family(stored: StoredSelection, topic_id: int, browser: str | None) -> list[Topic]:
    """Return a topic, and then its parent and its parts, all without quotes.

    Its counts are 0 if the narrowing lets none of it in.
    """
    selection, view = selected_topics(stored)
    topic = view.find(topic_id)
    sizes = [own for at in view.levels for own in questions.topic_sizes(view, selection.chosen, at)]
    size = next((own for own in sizes if own.topic.id == topic_id), questions.TopicSize(topic))
    kin = [own for own in sizes if own.topic.id == topic.parent or own.topic.parent == topic_id]
    return _linked(stored, questions.described_topics(selection, view, [size, *kin], 0), browser)


def document_topics(stored: StoredSelection, document_id: str, level: int) -> Page[PassageTopic]:
    """List a document's passages. Until the topics have caught up with it, none has a topic."""
    view = selected_topics(stored).view
    number = view.catalog.number_of.get(document_id)
    if number is None or not (items := questions.document_passages(view, number, level)):
        document = read_document(stored.store, stored.collection.name, document_id)
        cuts = cuts_of(document.analysed)
        items = [PassageTopic(start=cut.start, end=cut.end, topic=None) for cut in cuts]
    return Page(items=items, next=None)


def edited_topics(stored: StoredSelection) -> Page[EditedTopic]:
    """List the topics that users have renamed, hidden or merged into another."""
    view = selected_topics(stored).view
    items = [described(view.edits, view.found, topic) for topic in sorted(view.edits)]
    return Page(items=items, next=None)


@lru_cache(maxsize=KEPT_COLLECTIONS)
def _view(whole: StoredSelection, catalog: Catalog) -> TopicView:
    store, collection = whole.store, whole.collection
    return TopicView(read_topic_set(store, collection), read_edits(store, collection.name), catalog)


@lru_cache(maxsize=KEPT_COLLECTIONS)
def _nodes(whole: StoredSelection) -> dict[int, str]:
    return {row["id"]: row["node"] for row in whole.rows("topics/nodes")}


def _linked(stored: StoredSelection, found: list[Topic], browser: str | None) -> list[Topic]:
    nodes = _nodes(stored.whole) if browser else {}
    return [
        topic.model_copy(update={"browser_url": topic_link(browser, nodes[topic.id])})
        if topic.id in nodes
        else topic
        for topic in found
    ]
