"""The documents nearest to one, which is named by its id."""

from themegraph.collection.questions.similar import similar
from themegraph.model.http import Page, Paging
from themegraph.model.questions.search import SimilarDocument
from themegraph_cypher.documents import no_such_document
from themegraph_cypher.questions.selection import StoredSelection


def similar_to(stored: StoredSelection, document_id: str, paging: Paging) -> Page[SimilarDocument]:
    """Find the selected documents that are most like any one document of the collection."""
    selection = stored.indexed
    if (number := selection.catalog.number_of.get(document_id)) is None:
        raise no_such_document(stored.collection.name, document_id)
    return similar(selection, number, paging)
