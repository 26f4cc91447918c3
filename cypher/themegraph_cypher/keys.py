"""Named API keys. They are long and random, so a plain hash is enough to store them by."""

import hashlib
import secrets

from themegraph.errors import ConflictError, NotFoundError
from themegraph.model.records import ApiKey, KeyRequest
from themegraph_cypher.store import Store


def create_key(store: Store, request: KeyRequest) -> ApiKey:
    """Make a key, and return it with its secret."""
    key = f"tg_{secrets.token_urlsafe(32)}"
    (row,) = store.rows("keys/create", hash=hash_of(key), **request.model_dump())
    if not row["created"]:
        raise ConflictError(
            "key_exists", f"There is already a key named {request.name!r}. Revoke it first."
        )
    return ApiKey(**request.model_dump(), key=key)


def find_key(store: Store, key_hash: str) -> ApiKey | None:
    """Return the key with this hash, if there is one."""
    return next((ApiKey(**row) for row in store.rows("keys/read", hash=key_hash)), None)


def list_keys(store: Store) -> list[ApiKey]:
    """Return the named keys, without their secrets."""
    return [ApiKey(**row) for row in store.rows("keys/read", hash=None)]


def revoke_key(store: Store, name: str) -> None:
    """Delete a key, or raise NotFoundError."""
    if not store.rows("keys/revoke", name=name):
        raise NotFoundError("key_not_found", f"There is no key named {name!r}.")


def hash_of(key: str) -> str:
    """Return the hash by which a key is stored."""
    return hashlib.sha256(key.encode()).hexdigest()
