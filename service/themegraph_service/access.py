"""Who is calling, and what they may do."""

import hmac
from dataclasses import dataclass
from typing import Literal

from flask import g, request

from themegraph.errors import AccessError
from themegraph_cypher.keys import find_key, hash_of
from themegraph_service.backend import backend

Right = Literal["read", "write", "own"]


@dataclass(frozen=True)
class Caller:
    """The rights of the key that a request came with."""

    write: bool
    collections: list[str] | None
    owner: bool = False

    def sees(self, collection: str) -> bool:
        """Tell whether the key may read a collection."""
        return self.collections is None or collection in self.collections

    def require(self, right: Right, collection: str | None = None) -> None:
        """Raise AccessError unless the key has a right, in a collection if one is named."""
        if right == "own" and not self.owner:
            raise AccessError("owner_only", "Only the owner's key may do this.")
        if right == "write" and not self.write:
            raise AccessError("read_only_key", "This key is read-only. Use one that may write.")
        if collection is not None and not self.sees(collection):
            raise AccessError("wrong_collection", "This key is limited to other collections.")

    @property
    def browser(self) -> str | None:
        """Where Neo4j Browser is. A database login sees everything, so limited keys get no link."""
        url = backend().settings.browser_url
        return (
            f"{url.rstrip('/').removesuffix('/browser')}/browser/"
            if url and self.collections is None
            else None
        )


def caller() -> Caller:
    """Return the rights of this request's key."""
    if "caller" not in g:
        scheme, _, key = request.headers.get("Authorization", "").partition(" ")
        g.caller = holder_of(hash_of(key.strip()) if scheme.lower() == "bearer" else None)
    found: Caller = g.caller
    return found


def holder_of(key_hash: str | None) -> Caller:
    """Named keys are looked up on every request, so that revoking one takes effect at once."""
    owners_key = backend().settings.api_key
    if key_hash is None:
        raise AccessError("unauthorized", "Send an API key, as `Authorization: Bearer KEY`.")
    if owners_key and hmac.compare_digest(key_hash, hash_of(owners_key.get_secret_value())):
        return Caller(write=True, collections=None, owner=True)
    if key := find_key(backend().store, key_hash):
        return Caller(key.write, key.collections)
    raise AccessError(
        "unauthorized",
        "This API key is unknown or revoked. `themegraph status --format json` shows the owner's.",
    )
