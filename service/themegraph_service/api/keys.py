"""Named API keys. Only the owner manages them."""

from themegraph.model.http import Name, Page
from themegraph.model.records import ApiKey, KeyRequest
from themegraph_cypher import keys
from themegraph_service.backend import backend
from themegraph_service.operations import operation


@operation("GET", "/keys", right="own")
def list_keys() -> Page[ApiKey]:
    """List the named keys."""
    return Page(items=keys.list_keys(backend().store), next=None)


@operation("POST", "/keys", right="own", status=201)
def create_key(body: KeyRequest) -> ApiKey:
    """Make a key. This reply is the only place where it is shown."""
    return keys.create_key(backend().store, body)


@operation("DELETE", "/keys/<name>", right="own", status=204)
def revoke_key(name: Name) -> None:
    """Revoke a key, at once."""
    keys.revoke_key(backend().store, name)
