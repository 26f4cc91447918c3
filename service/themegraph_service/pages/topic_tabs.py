"""What the pages of a collection's topics share: the list, the map, the groups and the codebook."""

from flask import Response

from themegraph.model.jobs import JobsQuery
from themegraph.model.questions.narrowing import Narrowing
from themegraph.model.questions.topics import TopicListing
from themegraph_cypher.questions.topics import SelectedTopics, selected_topics
from themegraph_service.api import collections, jobs
from themegraph_service.api.questions import selected
from themegraph_service.api.topics import list_topics
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.rendering import page


def topics_in_view(collection: str) -> SelectedTopics:
    """Return the narrowed documents and their topics, if the caller's key may read them."""
    ask(collections.read_collection, collection)
    return selected_topics(selected(collection, question(Narrowing)))


def tab(template: str, collection: str, **values: object) -> Response:
    """Render one of these pages, which says so while its topics are not up to date."""
    about = question(TopicListing, limit=1, cursor=None, parent=None, document_ids=False)
    unfinished = JobsQuery(collection=collection, status=["queued", "running"], limit=1)
    return page(
        template,
        info=ask(collections.read_collection, collection),
        topics=ask(list_topics, collection, about),
        analysing=bool(ask(jobs.list_jobs, unfinished).items),
        **values,
    )
