"""The lists of collections and of a collection's documents."""

from flask import Response

from themegraph.model.http import Paging
from themegraph.model.paging import cursor_at, place_of
from themegraph.model.questions.documents import BY_METADATA, DocumentListing
from themegraph_service.access import caller
from themegraph_service.api import collections
from themegraph_service.api.documents import list_documents
from themegraph_service.api.questions import COLLECTION
from themegraph_service.guide import guide_link
from themegraph_service.pages.asking import ask, question
from themegraph_service.pages.rendering import given, page, pages

DOCUMENTS_A_PAGE = 50
MAX_COLUMNS = 500  # more than a survey has; documents that each bring keys of their own may not


@pages.get("/")
def home() -> Response:
    """Show the collections."""
    listed = ask(collections.list_collections, question(Paging, limit=60))
    return page("home.html", listed=listed, guide_url=guide_link(caller().browser))


@pages.get(f"{COLLECTION}/documents")
def documents(collection: str) -> Response:
    """Show a page of a collection's documents."""
    info = ask(collections.read_collection, collection)
    # The cursors of a list by id do not tell how far the reader is.
    sort = next((own for own in given("sort") if own != "id"), "name")
    listing = question(DocumentListing, limit=DOCUMENTS_A_PAGE, sort=sort, openings=True)
    listed = ask(list_documents, collection, listing)
    keys = [key for document in listed.items for key in document.metadata]
    if sort.startswith(BY_METADATA):
        keys.append(sort.removeprefix(BY_METADATA))
    first = place_of(listing.cursor, 0)
    return page(
        "documents.html",
        info=info,
        listing=listing,
        listed=listed,
        keys=list(dict.fromkeys(keys))[:MAX_COLUMNS],
        first=first,
        previous=cursor_at(first - listing.limit) if first > listing.limit else None,
    )
