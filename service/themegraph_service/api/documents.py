"""One document: its Analysis and the parts of it, its graph, its details."""

from themegraph.model.analysis import Analysis, Keyphrase, Keyword, Segment, SummarySentence
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Page
from themegraph.model.options import Options
from themegraph.model.questions.graph import Explanation, Graph, GraphSize
from themegraph.model.questions.narrowing import Listing, Words
from themegraph.model.questions.summary import SummaryLength
from themegraph.model.records import DocumentInfo
from themegraph.model.submissions import Details
from themegraph.summaries.selection import summarize
from themegraph_cypher import deletion, documents
from themegraph_cypher.collection import read_collection
from themegraph_cypher.questions import words
from themegraph_cypher.questions.selection import select
from themegraph_service.access import caller
from themegraph_service.backend import backend
from themegraph_service.operations import operation

DOCUMENT = "/collections/<collection>/documents/<document_id>"


@operation("GET", "/collections/<collection>/documents")
def list_documents(collection: Name, query: Listing) -> Page[DocumentInfo]:
    """List documents, by id."""
    ids = select(backend().store, collection, query).ids
    return documents.list_documents(
        backend().store, collection, query, None if ids is None else [*ids]
    )


@operation("GET", DOCUMENT)
def read_document(collection: Name, document_id: DocumentId) -> Analysis:
    """Read a document's Analysis."""
    return _stored(collection, document_id).analysis


@operation("PATCH", DOCUMENT)
def describe_document(collection: Name, document_id: DocumentId, body: Details) -> Details:
    """Change a document's title, date or metadata, without analysing it again.

    Metadata is merged key by key, and null removes a key.
    """
    read_collection(backend().store, collection)
    return documents.describe_document(backend().store, collection, document_id, body)


@operation("DELETE", DOCUMENT, status=204)
def delete_document(collection: Name, document_id: DocumentId) -> None:
    """Delete a document, and cancel its unfinished jobs."""
    read_collection(backend().store, collection)
    deletion.delete_document(backend().store, collection, document_id)


@operation("GET", f"{DOCUMENT}/segments")
def read_segments(collection: Name, document_id: DocumentId) -> Page[Segment]:
    """Read all of a document's segments."""
    return Page(items=read_document(collection, document_id).segments, next=None)


@operation("GET", f"{DOCUMENT}/keywords")
def read_keywords(collection: Name, document_id: DocumentId) -> Page[Keyword]:
    """Read a document's keywords."""
    return Page(items=read_document(collection, document_id).keywords, next=None)


@operation("GET", f"{DOCUMENT}/keyphrases")
def read_keyphrases(collection: Name, document_id: DocumentId) -> Page[Keyphrase]:
    """Read a document's keyphrases."""
    return Page(items=read_document(collection, document_id).keyphrases, next=None)


@operation("GET", f"{DOCUMENT}/summary")
def read_summary(
    collection: Name, document_id: DocumentId, query: SummaryLength
) -> Page[SummarySentence]:
    """Read a document's summary, at any length."""
    stored = _stored(collection, document_id)
    if not (query.words or query.sentences):
        return Page(items=stored.analysis.summary, next=None)
    length = {"summary_words": query.words, "summary_sentences": query.sentences}
    options = Options.of(stored.options | length)
    segments = stored.analysis.segments
    summary = summarize(stored.text, stored.structure, stored.concordance, segments, options)
    return Page(items=summary, next=None)


@operation("GET", f"{DOCUMENT}/graph")
def read_graph(collection: Name, document_id: DocumentId, query: GraphSize) -> Graph:
    """Read a document's Words, with the THEME_FLOWS and CO_OCCURS among them."""
    read_collection(backend().store, collection)
    return words.graph(backend().store, collection, document_id, query.words, caller().browser)


@operation("GET", f"{DOCUMENT}/keywords/<word>")
def explain_keyword(collection: Name, document_id: DocumentId, word: Words) -> Explanation:
    """Explain a word's ThemeRank: the edges that add up to it, and their sentences."""
    read_collection(backend().store, collection)
    return words.explain(backend().store, collection, document_id, word)


def _stored(collection: str, document_id: str) -> documents.StoredDocument:
    read_collection(backend().store, collection)
    return documents.read_document(backend().store, collection, document_id)
