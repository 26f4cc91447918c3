"""A collection's topics."""

from themegraph.model.http import Name, Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.topics import TopicId, Topics, TopicSetting
from themegraph_cypher.questions import topics
from themegraph_cypher.questions.selection import EVERYTHING
from themegraph_service.access import caller
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.operations import operation


@operation("GET", f"{COLLECTION}/topics")
def list_topics(collection: Name, query: Listing) -> Topics:
    """List the topics, largest first."""
    return topics.topics(selected(collection, query), query, caller().browser)


@operation("PUT", f"{COLLECTION}/topics", status=202)
def set_topic_granularity(collection: Name, body: TopicSetting) -> None:
    """Ask for coarser or finer topics. They are stale until a worker has found them."""
    selected(collection, EVERYTHING).rows("topics/set_granularity", granularity=body.granularity)


@operation("GET", f"{COLLECTION}/topics/<topic_id>")
def list_topic_passages(collection: Name, topic_id: TopicId, query: Listing) -> Page[Hit]:
    """List a topic's passages, the most typical first."""
    return topics.topic_passages(selected(collection, query), topic_id, query)
