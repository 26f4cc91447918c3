"""Read a document."""

import re

from flask import Response, redirect, request
from flask.typing import ResponseReturnValue

from themegraph.model.options import Options
from themegraph.model.questions.graph import GraphSize
from themegraph.model.questions.narrowing import Listing
from themegraph.report.document import GRAPH_WORDS, AnalysisDetails, DocumentView
from themegraph_cypher.documents import read_document
from themegraph_service.api import documents, questions
from themegraph_service.backend import backend
from themegraph_service.pages.asking import ask
from themegraph_service.pages.rendering import page, pages, within

SIMILAR_DOCUMENTS = 5


@pages.get(documents.DOCUMENT)
def document(collection: str, document_id: str) -> Response:
    """Show a document with its analysis."""
    graph = ask(documents.read_graph, collection, document_id, GraphSize(words=GRAPH_WORDS))
    # The key may read it, as `ask` has just checked. No operation gives a document's structure.
    stored = read_document(backend().store, collection, document_id)
    at = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.args.get("at", ""))
    view = DocumentView(
        stored.analysis,
        AnalysisDetails(stored.structure, stored.concordance, Options.of(stored.options), graph),
        word_url=lambda word: within("word", document_id=document_id, word=word),
        cited=(int(at[1]), int(at[2])) if at else None,
    )
    nearest = Listing(limit=SIMILAR_DOCUMENTS)
    similar = ask(questions.similar_documents, collection, document_id, nearest)
    return page("document.html", view=view, similar=similar.items, browser_url=graph.browser_url)


@pages.get(f"{documents.DOCUMENT}/words/<word>")
def word(collection: str, document_id: str, word: str) -> Response:
    """Show why a word of a document ranks."""
    explanation = ask(documents.explain_keyword, collection, document_id, word)
    return page("word.html", explanation=explanation, document_id=document_id)


@pages.post(f"{documents.DOCUMENT}/deletion")
def delete_document(collection: str, document_id: str) -> ResponseReturnValue:
    """Delete a document, and go back to the list."""
    ask(documents.delete_document, collection, document_id)
    return redirect(within("documents"), 303)
