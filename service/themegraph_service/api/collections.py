"""Collections. Each has its own documents, terms and topics."""

from flask import Response

from themegraph.model.http import Name, Page, Paging
from themegraph.model.records import CollectionInfo
from themegraph_cypher import collection as stored
from themegraph_cypher import deletion
from themegraph_service.access import caller
from themegraph_service.backend import backend
from themegraph_service.operations import operation, reply

DELETION_SECONDS = 10


@operation("GET", "/collections")
def list_collections(query: Paging) -> Page[CollectionInfo]:
    """List the collections that this key sees."""
    return stored.list_collections(backend().store, caller().collections, query)


@operation("GET", "/collections/<collection>")
def read_collection(collection: Name) -> CollectionInfo:
    """Read a collection's size and languages."""
    return stored.read_collection(backend().store, collection).info


@operation("PUT", "/collections/<collection>")
def create_collection(collection: Name) -> CollectionInfo:
    """Make an empty collection, unless it exists."""
    stored.create_collection(backend().store, collection)
    return read_collection(collection)


@operation("DELETE", "/collections/<collection>", replies={204: {}, 202: {}})
def delete_collection(collection: Name) -> Response:
    """Delete a collection, and cancel its jobs.

    It is gone for readers at once. 202 means that it is large, and the workers will finish.
    """
    is_erased = deletion.delete_collection(backend().store, collection, DELETION_SECONDS)
    return reply(None, 204 if is_erased else 202)
