"""The lists of collections and of a collection's documents."""

from flask import Response

from themegraph.model.http import Paging
from themegraph.model.questions.narrowing import Listing
from themegraph_service.access import caller
from themegraph_service.api import collections
from themegraph_service.api.documents import list_documents
from themegraph_service.api.questions import COLLECTION
from themegraph_service.guide import guide_link
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.rendering import page, pages


@pages.get("/")
def home() -> Response:
    """Show the collections."""
    listed = ask(collections.list_collections, question(Paging, limit=60))
    return page("home.html", listed=listed, guide_url=guide_link(caller().browser))


@pages.get(f"{COLLECTION}/documents")
def documents(collection: str) -> Response:
    """Show a page of a collection's documents."""
    listed = ask(list_documents, collection, question(Listing, limit=50))
    return page("documents.html", listed=listed)
