"""A collection's own record: its revision, and the totals that ranking needs."""

import hashlib
import json
from base64 import b32encode
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from pydantic import BaseModel, Json

from themegraph.errors import ConflictError, InputError, NotFoundError
from themegraph.model.http import Page, Paging
from themegraph.model.paging import keyed_page, place_of
from themegraph.model.questions.topics import ScopeSetting
from themegraph.model.records import CollectionInfo
from themegraph_cypher.store import Cypher, Store, Transaction

DOCUMENTS_A_STRAY = 1000  # a language that fewer than one in so many are in


class Collection(BaseModel, frozen=True):
    """A Collection node at one revision."""

    name: str
    created: int
    scope: str
    revision: int
    topics_revision: int
    granularity: float
    topic_scope: ScopeSetting = "auto"
    topics_version: str | None = None
    """Names the topics that were last saved."""
    encoder: str | None = None
    """The workers' encoder, or "none". It is None until a worker has said which it has."""
    census: Json[dict[str, tuple[int, int, int]]]
    """By language: how many documents, segments and stems."""
    deleting: bool = False
    stamp: str
    """Names the last revision that changed a document: its number, and then a random part."""
    unstamped: int
    """The last revision whose stamp is its number alone."""

    def __hash__(self) -> int:
        """Equal collections have equal contents, so answers can be cached by them."""
        return hash((self.name, self.created, self.revision, self.topics_revision))

    @property
    def stale(self) -> bool:
        """Whether it has changed since its vectors and topics were brought up to date."""
        return self.topics_revision < self.revision

    @property
    def documents(self) -> int:
        """How many documents it has."""
        return sum(counts[0] for counts in self.census.values())

    @property
    def segments(self) -> int:
        """How many segments they have."""
        return sum(counts[1] for counts in self.census.values())

    @property
    def stems(self) -> int:
        """How many stems those hold, counting repeats."""
        return sum(counts[2] for counts in self.census.values())

    @property
    def languages(self) -> list[str]:
        """The commonest first."""
        return sorted(self.census, key=lambda name: (-self.census[name][0], name))

    @property
    def query_languages(self) -> list[str]:
        """Those that a query is parsed in. Each costs time and memory, so strays are left out."""
        least = self.documents / DOCUMENTS_A_STRAY
        return [name for name in self.languages if self.census[name][0] >= least]

    @property
    def info(self) -> CollectionInfo:
        """What the API tells of it."""
        return CollectionInfo.model_validate(self, from_attributes=True)


_last_applied: dict[str, Collection] = {}


@lru_cache
def scope_of(name: str) -> str:
    """Prefixes a collection's stems in the full-text index, so that they match only its own."""
    return b32encode(hashlib.sha256(name.encode()).digest()).decode()[:8].lower()


def scoped(name: str, stems: Sequence[str]) -> str:
    """Stems as a Segment's `lemmas` holds them: each with the scope before it and a space after."""
    scope = scope_of(name)
    return scope + f" {scope}".join(stems) + " " if stems else ""


def create_collection(cypher: Cypher, name: str) -> None:
    """Make a collection, unless it exists. A new name with outer spaces is a slip, and refused."""
    if name != name.strip() and not cypher.rows(
        "collections/read", names=[name], after="", limit=1
    ):
        message = f"The name {name!r} starts or ends with a space. Write it without."
        raise InputError("invalid_parameter", message)
    if cypher.rows("collections/create", name=name, scope=scope_of(name))[0]["deleting"]:
        raise ConflictError(
            "collection_deleting", f"The collection {name!r} is being deleted. Try again shortly."
        )


def read_collection(cypher: Cypher, name: str) -> Collection:
    """Read a collection, or raise NotFoundError if it is absent or being deleted."""
    rows = cypher.rows("collections/read", names=[name], after="", limit=1)
    if not rows:
        raise no_such_collection(name)
    return Collection(**rows[0]["collection"])


def applied_collection(store: Store, name: str) -> Collection:
    """Read a collection at a revision that is wholly applied, without waiting for any lock.

    Neo4j can show a revision's number a moment before the rest of its commit. Later revisions may
    of course show, even in part, in whatever is read afterwards.
    """
    if (collection := read_collection(store, name)) != _last_applied.get(name):
        read = partial(read_collection, name=name)
        _last_applied[name] = collection = store.unchanged(read, read)
    return collection


def descends_from(cypher: Cypher, collection: Collection, stamp: str) -> bool:
    """Return whether a collection once had this stamp, in a history that no restore has undone."""
    if stamp == collection.stamp:
        return True
    if stamp.isdecimal():
        return int(stamp) <= collection.unstamped
    (row,) = cypher.rows("collections/has_revision", name=collection.name, stamp=stamp)
    return bool(row["found"])


def list_collections(
    cypher: Cypher, names: list[str] | None, paging: Paging
) -> Page[CollectionInfo]:
    """Read a page of the collections with these names, or of all."""
    after = place_of(paging.cursor, "")
    rows = cypher.rows("collections/read", names=names, after=after, limit=paging.limit + 1)
    found = [Collection(**row["collection"]).info for row in rows]
    items, cursor = keyed_page(found, paging.limit, lambda info: info.name)
    return Page(items=items, next=cursor)


def lock_collection(transaction: Transaction, name: str) -> Collection:
    """Take the lock under which a collection changes, until the transaction ends, and read it."""
    rows = transaction.rows("collections/lock", name=name)
    if not rows or not rows[0]["collection"]:
        raise no_such_collection(name)
    return Collection(**rows[0]["collection"])


def record_change(
    transaction: Transaction,
    collection: Collection,
    ids: list[str],
    added: Iterable[Mapping[str, Any]] = (),
    removed: Iterable[Mapping[str, Any]] = (),
) -> None:
    """Move a locked collection on a revision. `added` and `removed` are Documents' properties."""
    census = dict(collection.census)
    for sign, documents in ((1, added), (-1, removed)):
        for document in documents:
            count, segments, stems = census.get(document["language"], (0, 0, 0))
            census[document["language"]] = (
                count + sign,
                segments + sign * document["segments"],
                stems + sign * document["stems"],
            )
    kept = json.dumps({name: counts for name, counts in sorted(census.items()) if counts[0]})
    transaction.rows("collections/record_change", name=collection.name, census=kept, documents=ids)


def no_such_collection(name: str) -> NotFoundError:
    """Make the error for a collection that does not exist."""
    return NotFoundError(
        "collection_not_found",
        f"There is no collection {name!r}. Submitting a document to it makes it.",
    )
