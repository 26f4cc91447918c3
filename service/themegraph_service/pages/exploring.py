"""Explore a collection."""

from collections import Counter
from collections.abc import Callable

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.errors import InputError, NotFoundError
from themegraph.model.http import Paging
from themegraph.model.jobs import JobsQuery
from themegraph.model.questions.compare import Contrast
from themegraph.model.questions.export import Export
from themegraph.model.questions.narrowing import Listing, Narrowing
from themegraph.model.questions.paths import Connection
from themegraph.model.questions.search import Search
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.topics import Topic, TopicSetting
from themegraph.model.questions.trends import Trend
from themegraph.model.records import DocumentInfo
from themegraph.model.submissions import Details
from themegraph.report.collection import MAP_TOPICS, topic_map
from themegraph_cypher.browser import topic_link
from themegraph_cypher.documents import detail_properties
from themegraph_cypher.questions.selection import select
from themegraph_cypher.questions.topics import find_topic
from themegraph_service.access import caller
from themegraph_service.api import collections, jobs, questions
from themegraph_service.api.documents import list_documents
from themegraph_service.api.questions import COLLECTION
from themegraph_service.backend import backend
from themegraph_service.guide import guide_link
from themegraph_service.operations import validated
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.charts import line_chart
from themegraph_service.pages.rendering import given, page, pages, term_url, within

SUGGESTIONS = 40
BRIEF_SUMMARY_WORDS = 100


@pages.get("/")
def home() -> Response:
    listed = ask(collections.list_collections, question(Paging, limit=60))
    return page("home.html", listed=listed, guide_url=guide_link(caller().browser))


@pages.get(COLLECTION)
def topics(collection: str) -> Response:
    found = ask(questions.list_topics, collection, question(Listing, limit=MAP_TOPICS))
    unfinished = JobsQuery(collection=collection, status=["queued", "running"], limit=1)
    return page(
        "topics.html",
        info=ask(collections.read_collection, collection),
        topics=found,
        drawing=topic_map(found.items, lambda topic: within("topic", topic_id=topic.id), term_url),
        keyphrases=ask(questions.list_keyphrases, collection, question(Listing, cursor=None)).items,
        analysing=bool(ask(jobs.list_jobs, unfinished).items),
    )


@pages.post(f"{COLLECTION}/granularity")
def set_granularity(collection: str) -> ResponseReturnValue:
    setting = validated(TopicSetting, {"granularity": request.form["granularity"]}, "parameter")
    ask(questions.set_topic_granularity, collection, setting)
    return redirect(within("topics"), 303)


@pages.get(f"{COLLECTION}/topics/<int:topic_id>")
def topic(collection: str, topic_id: int) -> Response:
    passages = ask(questions.list_topic_passages, collection, topic_id, question(Listing))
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


@pages.get(f"{COLLECTION}/documents")
def documents(collection: str) -> Response:
    listed = ask(list_documents, collection, question(Listing, limit=50))
    return page("documents.html", listed=listed)


@pages.get(f"{COLLECTION}/terms/<term>")
def term(collection: str, term: str) -> Response:
    return page(
        "term.html", profile=ask(questions.read_term, collection, term, question(Narrowing))
    )


@pages.get(f"{COLLECTION}/search")
def search(collection: str) -> Response:
    def hits() -> object:
        return given("q") and ask(questions.search_passages, collection, question(Search))

    return _form_page("search.html", collection, hits)


@pages.get(f"{COLLECTION}/summary")
def summary(collection: str) -> Response:
    def sentences() -> object:
        return ask(questions.summarize_collection, collection, question(Digest))

    return _form_page("summary.html", collection, sentences)


@pages.get(f"{COLLECTION}/path")
def path(collection: str) -> Response:
    def steps() -> object:
        asked = given("from") and given("to")
        return asked and ask(questions.find_path, collection, question(Connection))

    return _form_page("path.html", collection, steps)


@pages.get(f"{COLLECTION}/trends")
def trends(collection: str) -> Response:
    def chart() -> object:
        counts = ask(questions.read_trends, collection, question(Trend))
        return line_chart(counts, as_shares=bool(given("shares")))

    return _form_page("trends.html", collection, chart)


@pages.get(f"{COLLECTION}/compare")
def compare(collection: str) -> Response:
    def groups() -> object:
        asked = any(given(name) for name in Contrast.model_fields)
        return asked and ask(questions.compare_groups, collection, question(Contrast))

    some = ask(list_documents, collection, Listing(limit=100)).items
    return _form_page("compare.html", collection, groups, conditions=_conditions(some))


@pages.get(f"{COLLECTION}/export")
def export(collection: str) -> Response:
    ask(collections.read_collection, collection)
    if given("format"):
        return ask(questions.export_collection, collection, question(Export))
    return page("export.html")


def _form_page(
    template: str, collection: str, answer: Callable[[], object], **values: object
) -> Response:
    """A question that cannot be answered is shown again, with the reason, to be mended."""
    ask(collections.read_collection, collection)
    try:
        return page(template, answer=answer(), refusal=None, **values)
    except (InputError, NotFoundError) as error:
        return page(template, answer=None, refusal=error.message, **values)


def _conditions(documents: list[DocumentInfo]) -> list[str]:
    """Metadata that several of these documents share, to suggest."""
    counts = Counter(
        facet
        for info in documents
        for facet in detail_properties(Details(metadata=info.metadata))["facets"]
    )
    return sorted(facet for facet, count in counts.most_common(SUGGESTIONS) if count > 1)
