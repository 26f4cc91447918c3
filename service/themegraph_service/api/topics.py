"""A collection's topics: reading them, steering them, and counting them against metadata."""

from collections.abc import Callable
from typing import TypeVar

from themegraph.arrays import Bools
from themegraph.collection.questions import topic_statistics
from themegraph.collection.questions.passage_map import passage_map, region_passages
from themegraph.collection.questions.topics import left_out_passages, topic_passages
from themegraph.collection.steering.view import TopicView
from themegraph.model.codebook import Codebook
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Page, Reply
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.model.questions.passage_map import (
    MapColouring,
    MappedPassages,
    MapRegion,
    PassageMap,
)
from themegraph.model.questions.topic_statistics import (
    Breakdown,
    ByKey,
    PairListing,
    TopicChanges,
    TopicPairs,
    TwoPeriods,
)
from themegraph.model.questions.topics import (
    AtLevel,
    EditedTopic,
    PassageTopic,
    TopicEdit,
    TopicId,
    TopicListing,
    Topics,
    TopicSetting,
)
from themegraph_cypher.collection import create_collection, read_collection
from themegraph_cypher.questions import topics
from themegraph_cypher.questions.selection import EVERYTHING
from themegraph_cypher.topics import state
from themegraph_service.access import caller
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.backend import backend
from themegraph_service.operations import operation

Q = TypeVar("Q", bound=Narrowing)
R = TypeVar("R", bound=Reply)


@operation("GET", f"{COLLECTION}/topics")
def list_topics(collection: Name, query: TopicListing) -> Topics:
    """List the topics of a level, largest first."""
    return topics.topics(selected(collection, query), query, caller().browser)


@operation("PUT", f"{COLLECTION}/topics", status=202)
def set_topic_granularity(collection: Name, body: TopicSetting) -> None:
    """Ask for coarser or finer topics, or another scope. They are stale until they are found."""
    state.set_topic_setting(backend().store, collection, body)


@operation("GET", f"{COLLECTION}/topics/<topic_id>")
def list_topic_passages(collection: Name, topic_id: TopicId, query: Listing) -> Page[Hit]:
    """List a topic's passages, the most typical first."""
    return topic_passages(*topics.selected_topics(selected(collection, query)), topic_id, query)


@operation("GET", f"{COLLECTION}/topics/left-out")
def list_left_out_passages(collection: Name, query: Listing) -> Page[Hit]:
    """List the passages that fit no topic."""
    return left_out_passages(*topics.selected_topics(selected(collection, query)), query)


@operation("GET", f"{COLLECTION}/topics/map")
def map_passages(collection: Name, query: MapColouring) -> PassageMap:
    """Place the passages, or an even sample of 3,000, on a plane where near means alike."""
    stored = selected(collection, query)
    found = passage_map(*topics.selected_topics(stored), query)
    return found.model_copy(update={"stale": stored.collection.stale})


@operation("GET", f"{COLLECTION}/topics/map/passages")
def list_mapped_passages(collection: Name, query: MapRegion) -> MappedPassages:
    """List the passages in a rectangle of the map, with their texts."""
    return region_passages(*topics.selected_topics(selected(collection, query)), query)


@operation("GET", f"{COLLECTION}/documents/<document_id>/topics")
def list_document_topics(
    collection: Name, document_id: DocumentId, query: AtLevel
) -> Page[PassageTopic]:
    """List all of a document's passages in order, each with its topic."""
    return topics.document_topics(selected(collection, EVERYTHING), document_id, query.level)


@operation("PATCH", f"{COLLECTION}/topics/<topic_id>")
def edit_topic(collection: Name, topic_id: TopicId, body: TopicEdit) -> EditedTopic:
    """Rename a topic, hide it or merge it into another, or undo any of these."""
    return state.edit_topic(backend().store, collection, topic_id, body)


@operation("GET", f"{COLLECTION}/topics/edits")
def list_topic_edits(collection: Name) -> Page[EditedTopic]:
    """List all the topics that have been renamed, hidden or merged into another."""
    return topics.edited_topics(selected(collection, EVERYTHING))


@operation("GET", f"{COLLECTION}/codebook")
def read_codebook(collection: Name) -> Codebook:
    """Read the codebook. Without one there are no codes."""
    read_collection(backend().store, collection)
    return state.read_codebook(backend().store, collection)


@operation("PUT", f"{COLLECTION}/codebook")
def set_codebook(collection: Name, body: Codebook) -> Codebook:
    """Replace the codebook, and make the collection if it is new. Each code becomes a topic."""
    create_collection(backend().store, collection)
    state.set_codebook(backend().store, collection, body)
    return body


@operation("DELETE", f"{COLLECTION}/codebook", status=204)
def delete_codebook(collection: Name) -> None:
    """Delete the codebook, so that all the topics are found freely again."""
    state.set_codebook(backend().store, collection, Codebook())


@operation("GET", f"{COLLECTION}/topics/breakdown")
def break_topics_down(collection: Name, query: ByKey) -> Breakdown:
    """Give each topic's share of each group of a metadata key, and for a number its mean."""
    return _counted(topic_statistics.breakdown, collection, query)


@operation("GET", f"{COLLECTION}/topics/rising")
def list_rising_topics(collection: Name, query: TwoPeriods) -> TopicChanges:
    """Compare each topic's share of the later documents with its share of the earlier ones."""
    return _counted(topic_statistics.rising, collection, query)


@operation("GET", f"{COLLECTION}/topics/pairs")
def list_topic_pairs(collection: Name, query: PairListing) -> TopicPairs:
    """List the topics that occur together in documents."""
    return _counted(topic_statistics.pairs, collection, query)


def _counted(count: Callable[[TopicView, Bools, Q], R], collection: str, query: Q) -> R:
    stored = selected(collection, query)
    selection, view = topics.selected_topics(stored)
    answer = count(view, selection.chosen, query)
    return answer.model_copy(update={"stale": stored.collection.stale})
