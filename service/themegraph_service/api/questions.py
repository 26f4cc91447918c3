"""Questions across the documents of a collection."""

from typing import Any

from flask import Response

from themegraph.collection.questions import (
    compare,
    facets,
    keyphrases,
    paths,
    search,
    terms,
    trends,
)
from themegraph.collection.questions.topics import followed_topics
from themegraph.errors import InputError
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Page
from themegraph.model.questions.compare import Comparison, Contrast
from themegraph.model.questions.export import Export
from themegraph.model.questions.facets import FacetListing, Facets
from themegraph.model.questions.narrowing import Listing, Narrowing, Words
from themegraph.model.questions.paths import Connection, TermPath
from themegraph.model.questions.search import Search, SearchResults, SimilarDocument
from themegraph.model.questions.summary import CitedSentence, Digest
from themegraph.model.questions.terms import Keyterm, MentionListing, TermMentions, TermProfile
from themegraph.model.questions.trends import Trend, Trends
from themegraph_cypher.export import FORMATS, whole_or_broken
from themegraph_cypher.questions import topics
from themegraph_cypher.questions.selection import StoredSelection, select
from themegraph_cypher.questions.similar import similar_to
from themegraph_cypher.questions.summary import summarize
from themegraph_cypher.questions.terms import profile_with_flows
from themegraph_service.backend import backend
from themegraph_service.operations import operation

COLLECTION = "/collections/<collection>"


@operation("GET", f"{COLLECTION}/search")
def search_passages(collection: Name, query: Search) -> SearchResults:
    """Find the passages about a query, by its words and its meaning."""
    return search.search(selected(collection, query).indexed, query)


@operation("GET", f"{COLLECTION}/documents/<document_id>/similar")
def similar_documents(
    collection: Name, document_id: DocumentId, query: Listing
) -> Page[SimilarDocument]:
    """Find the nearest documents, with the terms that they share."""
    return similar_to(selected(collection, query), document_id, query)


@operation("GET", f"{COLLECTION}/keyphrases")
def list_keyphrases(collection: Name, query: Listing) -> Page[Keyterm]:
    """List the collection's keyphrases."""
    return keyphrases.keyphrases(selected(collection, query).indexed, query)


@operation("GET", f"{COLLECTION}/terms/<term>")
def read_term(collection: Name, term: Words, query: Narrowing) -> TermProfile:
    """Count a word or a phrase, with its use over time, passages, neighbours and flows."""
    return profile_with_flows(selected(collection, query), term)


@operation("GET", f"{COLLECTION}/terms/<term>/mentions")
def list_mentions(collection: Name, term: Words, query: MentionListing) -> TermMentions:
    """List every mention of a word or a phrase, with the words around it."""
    return terms.term_mentions(selected(collection, query).indexed, term, query)


@operation("GET", f"{COLLECTION}/facets")
def list_facets(collection: Name, query: FacetListing) -> Facets:
    """List the metadata keys, with their commonest values and their ranges."""
    return facets.facets(selected(collection, query).indexed, query)


@operation("GET", f"{COLLECTION}/path")
def find_path(collection: Name, query: Connection) -> TermPath:
    """Find up to three chains between two terms, with a sentence for each step."""
    return paths.path(selected(collection, query).indexed, query)


@operation("GET", f"{COLLECTION}/summary")
def summarize_collection(collection: Name, query: Digest) -> Page[CitedSentence]:
    """Summarise the collection, a topic or a query."""
    return summarize(selected(collection, query), query)


@operation("GET", f"{COLLECTION}/trends")
def read_trends(collection: Name, query: Trend) -> Trends:
    """Count the documents that have a term or a topic, by date."""
    selection, view = topics.selected_topics(selected(collection, query))
    followed = followed_topics(selection, view, query)
    return trends.trends(selection, query.term, followed, query.interval)


@operation("GET", f"{COLLECTION}/compare")
def compare_groups(collection: Name, query: Contrast) -> Comparison:
    """Find what sets one group of documents apart from another."""
    return compare.compare(selected(collection, query).indexed, query)


@operation(
    "GET",
    f"{COLLECTION}/export",
    replies={200: {form.media_type: Any for form in FORMATS.values()}},
)
def export_collection(collection: Name, query: Export) -> Response:
    """Stream the collection as a file."""
    form = FORMATS[query.format]
    if (query.cursor or query.vectors) and query.format != "segments":
        raise InputError("invalid_parameter", "A cursor and vectors go only with format=segments.")
    selection = selected(collection, query)
    lines = whole_or_broken(selection, form.lines(selection, query))
    response = Response(lines, mimetype=form.media_type)
    response.headers.set("Content-Disposition", "attachment", filename=form.filename)
    return response


def selected(collection: str, narrowing: Narrowing) -> StoredSelection:
    """Select the documents of a collection that a question is about."""
    return select(backend().store, collection, narrowing)
