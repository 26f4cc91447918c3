"""One document: its Analysis and the parts of it, its graph, its details."""

from themegraph.collection.questions.documents import listed_ids
from themegraph.collection.questions.explanation import phrase_explanation
from themegraph.collection.selection import narrow
from themegraph.model.analysis import Analysis, Keyphrase, Keyword, Segment, SummarySentence
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Page
from themegraph.model.options import Options
from themegraph.model.questions.documents import DocumentListing, DocumentPage
from themegraph.model.questions.graph import Explanation, Graph, GraphSize, PhraseExplanation
from themegraph.model.questions.narrowing import Words
from themegraph.model.questions.summary import SummaryLength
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
def list_documents(collection: Name, query: DocumentListing) -> DocumentPage:
    """List documents, by id or in another order."""
    store = backend().store
    whole = select(store, collection)
    if query.by_id and not (query.narrows or query.name or query.openings):
        page = documents.list_documents(store, collection, query)  # which needs no catalog
        return DocumentPage(items=page.items, next=page.next, total=whole.size)
    ids, cursor, total = listed_ids(narrow(whole.indexed.contents, query), query)
    items = documents.read_infos(store, collection, ids, query.openings)
    return DocumentPage(items=items, next=cursor, total=total)


@operation("GET", DOCUMENT)
def read_document(collection: Name, document_id: DocumentId) -> Analysis:
    """Read a document's Analysis."""
    return stored_document(collection, document_id).analysis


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
    stored = stored_document(collection, document_id)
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


@operation("GET", f"{DOCUMENT}/keyphrases/<phrase>")
def explain_keyphrase(
    collection: Name, document_id: DocumentId, phrase: Words
) -> PhraseExplanation:
    """Explain a keyphrase: its rank, its words, and every sentence that mentions it."""
    return phrase_explanation(stored_document(collection, document_id).analysed, phrase)


def stored_document(collection: str, document_id: str) -> documents.StoredDocument:
    """Fetch a document, or say that it or its collection is not there."""
    read_collection(backend().store, collection)
    return documents.read_document(backend().store, collection, document_id)
