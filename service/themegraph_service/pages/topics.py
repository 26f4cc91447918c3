"""A collection's topics, and one topic."""

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.model.jobs import JobsQuery
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.topics import Topic, TopicSetting
from themegraph.report.collection import MAP_TOPICS, topic_map
from themegraph_cypher.browser import topic_link
from themegraph_cypher.questions.selection import select
from themegraph_cypher.questions.topics import find_topic
from themegraph_service.access import caller
from themegraph_service.api import collections, jobs, questions
from themegraph_service.api import topics as topic_operations
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.backend import backend
from themegraph_service.operations import validated
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.rendering import given, page, pages, term_url, within

BRIEF_SUMMARY_WORDS = 100


@pages.get(COLLECTION)
def topics(collection: str) -> Response:
    found = ask(topic_operations.list_topics, collection, question(Listing, limit=MAP_TOPICS))
    unfinished = JobsQuery(collection=collection, status=["queued", "running"], limit=1)
    chosen = selected(collection, question(Narrowing)).indexed
    return page(
        "topics.html",
        documents=chosen.size,
        segments=int(chosen.chosen[chosen.catalog.segment_document].sum()),
        info=ask(collections.read_collection, collection),
        topics=found,
        drawing=topic_map(found.items, lambda topic: within("topic", topic_id=topic.id), term_url),
        keyphrases=ask(questions.list_keyphrases, collection, question(Listing, cursor=None)).items,
        analysing=bool(ask(jobs.list_jobs, unfinished).items),
    )


@pages.post(f"{COLLECTION}/granularity")
def set_granularity(collection: str) -> ResponseReturnValue:
    setting = validated(TopicSetting, {"granularity": request.form["granularity"]}, "parameter")
    ask(topic_operations.set_topic_granularity, collection, setting)
    return redirect(within("topics"), 303)


@pages.get(f"{COLLECTION}/topics/<int:topic_id>")
def topic(collection: str, topic_id: int) -> Response:
    passages = ask(topic_operations.list_topic_passages, collection, topic_id, question(Listing))
    brief = question(Digest, q=None, topic=topic_id, words=BRIEF_SUMMARY_WORDS)
    return page(
        "topic.html",
        topic=_topic(collection, topic_id),
        passages=passages,
        summary=[]
        if given("cursor")
        else ask(questions.summarize_collection, collection, brief).items,
    )


def _topic(collection: str, topic_id: int) -> Topic:
    """No operation gives one topic alone, and listing all would quote from each."""
    record = find_topic(select(backend().store, collection, question(Narrowing)), topic_id)
    return Topic(**record, passages=[], browser_url=topic_link(caller().browser, record["node"]))
