"""A collection's topics, and one topic."""

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.model.jobs import JobsQuery
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.topics import TopicEdit, TopicListing, TopicSetting
from themegraph.report.collection import MAP_TOPICS, topic_map
from themegraph_cypher.questions.topics import selected_topics, topic_family
from themegraph_service.access import caller
from themegraph_service.api import collections, jobs, questions
from themegraph_service.api import topics as topic_operations
from themegraph_service.api.questions import COLLECTION, selected
from themegraph_service.operations import M, validated
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.rendering import given, page, pages, term_url, within

BRIEF_SUMMARY_WORDS = 100


@pages.get(COLLECTION)
def topics(collection: str) -> Response:
    """Show the topics of a level."""
    found = ask(topic_operations.list_topics, collection, question(TopicListing, limit=MAP_TOPICS))
    unfinished = JobsQuery(collection=collection, status=["queued", "running"], limit=1)
    chosen = selected(collection, question(Narrowing)).indexed
    return page(
        "topics.html",
        documents=chosen.size,
        segments=int(chosen.chosen[chosen.catalog.segment_document].sum()),
        info=ask(collections.read_collection, collection),
        topics=found,
        edits=ask(topic_operations.list_topic_edits, collection).items,
        drawing=topic_map(found.items, lambda topic: within("topic", topic_id=topic.id), term_url),
        keyphrases=ask(questions.list_keyphrases, collection, question(Listing, cursor=None)).items,
        analysing=bool(ask(jobs.list_jobs, unfinished).items),
    )


@pages.post(f"{COLLECTION}/granularity")
def set_granularity(collection: str) -> ResponseReturnValue:
    """Ask for fewer or more topics, or for another scope."""
    setting = _posted(TopicSetting)
    ask(topic_operations.set_topic_granularity, collection, setting)
    return redirect(within("topics"), 303)


@pages.get(f"{COLLECTION}/topics/<int:topic_id>")
def topic(collection: str, topic_id: int) -> Response:
    """Show one topic, its passages, and its place among the levels."""
    passages = ask(topic_operations.list_topic_passages, collection, topic_id, question(Listing))
    stored = selected(collection, question(Narrowing))
    own, *kin = topic_family(stored, topic_id, caller().browser)
    every = selected_topics(stored).view.topics.values()
    others = [other for other in every if other.level == own.level and other.id != topic_id]
    brief = question(Digest, q=None, topic=topic_id, words=BRIEF_SUMMARY_WORDS)
    return page(
        "topic.html",
        topic=own,
        parent=next((other for other in kin if other.id == own.parent), None),
        parts=[other for other in kin if other.parent == topic_id],
        others=sorted(others, key=lambda other: other.label.casefold()),
        passages=passages,
        summary=[]
        if given("cursor")
        else ask(questions.summarize_collection, collection, brief).items,
    )


@pages.post(f"{COLLECTION}/topics/<int:topic_id>")
def edit_topic(collection: str, topic_id: int) -> ResponseReturnValue:
    """Rename, merge or hide a topic, or undo that, and go back to the topics of its level."""
    ask(topic_operations.edit_topic, collection, topic_id, _posted(TopicEdit))
    edited = selected_topics(selected(collection, Narrowing())).view.found.by_id.get(topic_id)
    return redirect(within("topics", level=(edited and edited.level) or None), 303)


def _posted(model: type[M]) -> M:
    """The form's fields that the model knows. A blank one is null."""
    form = request.form
    fields = {name: form[name].strip() or None for name in model.model_fields if name in form}
    return validated(model, fields, "parameter")
