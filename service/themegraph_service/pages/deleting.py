"""Delete a document or a collection. A second press finds it gone, which is what was asked for."""

from contextlib import suppress

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from themegraph.errors import NotFoundError
from themegraph_service.access import caller
from themegraph_service.api import collections, documents
from themegraph_service.api.questions import COLLECTION
from themegraph_service.pages.asking import ask
from themegraph_service.pages.rendering import page, pages, within


@pages.route(f"{documents.DOCUMENT}/deletion", methods=["GET", "POST"])
def delete_document(collection: str, document_id: str) -> ResponseReturnValue:
    """Ask whether to delete a document, or delete it and go back to the list."""
    caller().require("write", collection)
    with suppress(NotFoundError):
        if request.method != "POST":
            name = ask(documents.read_document, collection, document_id).title or document_id
            back = within("document", document_id=document_id)
            return page("deletion.html", name=name, info=None, back=back)
        ask(documents.delete_document, collection, document_id)
    return redirect(within("documents"), 303)


@pages.route(f"{COLLECTION}/deletion", methods=["GET", "POST"])
def delete_collection(collection: str) -> ResponseReturnValue:
    """Ask whether to delete a collection, or delete it and go back to the first page."""
    caller().require("write", collection)
    with suppress(NotFoundError):
        if request.method != "POST":
            info = ask(collections.read_collection, collection)
            return page("deletion.html", name=collection, info=info, back=url_for(".home"))
        ask(collections.delete_collection, collection)
    return redirect(url_for(".home"), 303)
