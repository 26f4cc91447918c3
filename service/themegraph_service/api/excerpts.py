"""Reading a document a little at a time."""

from themegraph.collection.questions.excerpts import excerpt, outline
from themegraph.model.document import DocumentId
from themegraph.model.http import Name, Paging
from themegraph.model.questions.excerpts import Excerpt, Outline, Stretch
from themegraph_service.api.documents import DOCUMENT, stored_document
from themegraph_service.operations import operation


@operation("GET", f"{DOCUMENT}/outline")
def read_outline(collection: Name, document_id: DocumentId, query: Paging) -> Outline:
    """List a document's segments in order, each with its headings and its key sentence."""
    return outline(stored_document(collection, document_id).analysis, query)


@operation("GET", f"{DOCUMENT}/text")
def read_text(collection: Name, document_id: DocumentId, query: Stretch) -> Excerpt:
    """Read a document's text: one segment, what lies between two offsets, or all of it."""
    return excerpt(stored_document(collection, document_id).analysed, query)
