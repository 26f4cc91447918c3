"""Questions across the documents of a collection."""

from typing import Any

from flask import Response

from themegraph.errors import InputError
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Page
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.compare import Comparison, Contrast
from themegraph.model.questions.export import Export
from themegraph.model.questions.narrowing import Listing, Narrowing, Words
from themegraph.model.questions.paths import Connection, TermPath
from themegraph.model.questions.search import Search, SimilarDocument
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.terms import RankedTerm, TermProfile
from themegraph.model.questions.topics import TopicId, Topics, TopicSetting
from themegraph.model.questions.trends import Trend, Trends
from themegraph_cypher.export import FORMATS
from themegraph_cypher.questions import (
    contrast,
    digests,
    paths,
    search,
    similar,
    terms,
    topics,
    trends,
)
from themegraph_cypher.questions.selection import EVERYTHING, Selection, select
from themegraph_service.access import caller
from themegraph_service.backend import backend
from themegraph_service.operations import operation

COLLECTION = "/collections/<collection>"


@operation("GET", f"{COLLECTION}/search")
def search_passages(collection: Name, query: Search) -> Page[Hit]:
    """Find the passages about a query."""
    return search.search(_select(collection, query), query)


@operation("GET", f"{COLLECTION}/documents/<document_id>/similar")
def similar_documents(
    collection: Name, document_id: DocumentId, query: Listing
) -> Page[SimilarDocument]:
    """Find the nearest documents, with the terms that they share."""
    return similar.similar(_select(collection, query), document_id, query)


@operation("GET", f"{COLLECTION}/keyphrases")
def list_keyphrases(collection: Name, query: Listing) -> Page[RankedTerm]:
    """List the collection's keyphrases."""
    return terms.keyphrases(_select(collection, query), query)


@operation("GET", f"{COLLECTION}/terms/<term>")
def read_term(collection: Name, term: Words, query: Narrowing) -> TermProfile:
    """Read where a term is central, its neighbours, and what flows into and out of it."""
    return terms.term_profile(_select(collection, query), term)


@operation("GET", f"{COLLECTION}/path")
def find_path(collection: Name, query: Connection) -> TermPath:
    """Find how two terms connect, with a sentence for each step."""
    return paths.path(_select(collection, query), query)


@operation("GET", f"{COLLECTION}/topics")
def list_topics(collection: Name, query: Listing) -> Topics:
    """List the topics, largest first."""
    return topics.topics(_select(collection, query), query, caller().browser)


@operation("PUT", f"{COLLECTION}/topics", status=202)
def set_topic_granularity(collection: Name, body: TopicSetting) -> None:
    """Ask for coarser or finer topics. They are stale until a worker has found them."""
    _select(collection, EVERYTHING).rows("topics/set_granularity", granularity=body.granularity)


@operation("GET", f"{COLLECTION}/topics/<topic_id>")
def list_topic_passages(collection: Name, topic_id: TopicId, query: Listing) -> Page[Hit]:
    """List a topic's passages, the most typical first."""
    return topics.topic_passages(_select(collection, query), topic_id, query)


@operation("GET", f"{COLLECTION}/summary")
def summarize_collection(collection: Name, query: Digest) -> Page[Hit]:
    """Summarise the collection, a topic or a query."""
    return digests.summary(_select(collection, query), query)


@operation("GET", f"{COLLECTION}/trends")
def read_trends(collection: Name, query: Trend) -> Trends:
    """Count the documents that have a term or a topic, by date."""
    return trends.trends(_select(collection, query), query)


@operation("GET", f"{COLLECTION}/compare")
def compare_groups(collection: Name, query: Contrast) -> Comparison:
    """Find what sets one group of documents apart from another."""
    return contrast.compare(_select(collection, query), query)


@operation(
    "GET",
    f"{COLLECTION}/export",
    replies={200: {form.media_type: Any for form in FORMATS.values()}},
)
def export_collection(collection: Name, query: Export) -> Response:
    """Stream the collection as a file."""
    form = FORMATS[query.format]
    if query.cursor and query.format != "segments":
        raise InputError("invalid_parameter", "A cursor goes only with format=segments.")
    response = Response(
        form.lines(_select(collection, query), query.cursor), mimetype=form.media_type
    )
    response.headers.set("Content-Disposition", "attachment", filename=form.filename)
    return response


def _select(collection: str, narrowing: Narrowing) -> Selection:
    return select(backend().store, collection, narrowing)
