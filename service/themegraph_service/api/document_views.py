"""A stored document's view, which the workbench shows as a page and the API gives as a file."""

import re
from functools import partial
from io import BytesIO
from typing import Any

from flask import Response, send_file

from themegraph.collection.selection import AnalysedDocument
from themegraph.model.document import DocumentId
from themegraph.model.http import Name
from themegraph.model.options import Options
from themegraph.model.questions.graph import GraphSize
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.search import SimilarDocument
from themegraph.report.document import GRAPH_WORDS, AnalysisDetails, DocumentView, LabelledPassage
from themegraph.report.files import as_file, with_panels
from themegraph_cypher.documents import read_infos
from themegraph_cypher.questions import topics, words
from themegraph_cypher.questions.selection import select
from themegraph_service.api.documents import DOCUMENT, read_graph, stored_document
from themegraph_service.api.questions import similar_documents
from themegraph_service.backend import backend
from themegraph_service.operations import operation

SIMILAR_DOCUMENTS = 5
FILE_NAME_CHARACTERS = 60  # of up to four bytes each, where file systems allow 255 bytes


@operation("GET", f"{DOCUMENT}/html", replies={200: {"text/html": Any}})
def read_document_html(collection: Name, document_id: DocumentId) -> Response:
    """Give a document's page of the workbench, as one file that needs no server."""
    view, document = stored_view(collection, document_id)
    inflows = partial(words.inflows, backend().store, collection, document_id)
    file = BytesIO(as_file(with_panels(view, document, inflows)).encode())
    name = re.sub(r"\W+", "-", view.title)[:FILE_NAME_CHARACTERS].strip("-") or "document"
    response = send_file(file, "text/html", as_attachment=True, download_name=f"{name}.html")
    response.headers["Cache-Control"] = "no-store"
    return response


def stored_view(collection: str, document_id: str) -> tuple[DocumentView, AnalysedDocument]:
    """Return a document's view, with its topics and its like, and the document that it shows."""
    graph = read_graph(collection, document_id, GraphSize(words=GRAPH_WORDS))
    stored = stored_document(collection, document_id)
    view = DocumentView(
        stored.analysis,
        AnalysisDetails(stored.structure, stored.concordance, Options.of(stored.options), graph),
        passages=_labelled_passages(collection, document_id),
        similar=_similar(collection, document_id),
    )
    return view, stored.analysed


def _similar(collection: str, document_id: str) -> list[SimilarDocument]:
    """A short text with no title goes by its opening, since a row's number tells nothing."""
    found = similar_documents(collection, document_id, Listing(limit=SIMILAR_DOCUMENTS)).items
    untitled = [other.document_id for other in found if not other.title]
    infos = read_infos(backend().store, collection, untitled, openings=True)
    opening_of = {info.id: info.opening for info in infos}
    return [
        other.model_copy(update={"title": other.title or opening_of.get(other.document_id)})
        for other in found
    ]


def _labelled_passages(collection: str, document_id: str) -> list[LabelledPassage]:
    selection = select(backend().store, collection)
    known = topics.selected_topics(selection).view.topics
    return [
        LabelledPassage(passage.start, passage.end, passage.topic, known[passage.topic].label)
        for passage in topics.document_topics(selection, document_id, level=0).items
        if passage.topic is not None and passage.topic in known
    ]
