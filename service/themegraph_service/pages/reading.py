"""Read a document."""

import re
from dataclasses import replace

from flask import Response, request

from themegraph.report.document import Links
from themegraph_service.access import caller
from themegraph_service.api import document_views, documents
from themegraph_service.pages.asking import ask
from themegraph_service.pages.rendering import page, pages, within


@pages.get(documents.DOCUMENT)
def document(collection: str, document_id: str) -> Response:
    """Show a document with its analysis."""
    caller().require("read", collection)
    view, _ = document_views.stored_view(collection, document_id)
    at = re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", request.args.get("at", ""))
    cited = (int(at[1]), int(at[2])) if at else None
    return page("document.html", view=replace(view, links=_links(document_id), cited=cited))


@pages.get(f"{documents.DOCUMENT}/html")
def download_document(collection: str, document_id: str) -> Response:
    """Send a document's page as a file."""
    return ask(document_views.read_document_html, collection, document_id)


@pages.get(f"{documents.DOCUMENT}/words/<word>")
def word(collection: str, document_id: str, word: str) -> Response:
    """Show why a word of a document ranks."""
    found = ask(documents.explain_keyword, collection, document_id, word)
    return page("word.html", word=found, document_id=document_id, links=_links(document_id))


@pages.get(f"{documents.DOCUMENT}/keyphrases/<phrase>")
def keyphrase(collection: str, document_id: str, phrase: str) -> Response:
    """Show why a keyphrase of a document ranks, and all its mentions."""
    found = ask(documents.explain_keyphrase, collection, document_id, phrase)
    return page("keyphrase.html", phrase=found, document_id=document_id, links=_links(document_id))


def _links(document_id: str) -> Links:
    return Links(
        word=lambda word: within("word", document_id=document_id, word=word),
        phrase=lambda phrase: within("keyphrase", document_id=document_id, phrase=phrase),
        topic=lambda topic: within("topic", topic_id=topic),
        document=lambda other: within("document", document_id=other),
    )
