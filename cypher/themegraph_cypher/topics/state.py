"""What a collection keeps about its topics: those last found, their history, and the steering."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from pydantic import TypeAdapter

from themegraph.collection.steering.edits import Edits, described, with_edit
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.joining import Joining
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.model.codebook import Codebook
from themegraph.model.questions.topics import EditedTopic, TopicEdit, TopicSetting
from themegraph_cypher.collection import (
    Collection,
    applied_collection,
    lock_collection,
    no_such_collection,
)
from themegraph_cypher.contents import KEPT_COLLECTIONS
from themegraph_cypher.store import Cypher, Row, Store, Transaction

T = TypeVar("T")
_EDITS = TypeAdapter(dict[int, TopicEdit])


def read_topic_set(store: Store, collection: Collection) -> TopicSet:
    """Return the topics that were last found, or later ones. They are fetched only once."""
    return _topic_set(store, collection.name, collection.topics_version)


def read_history(cypher: Cypher, name: str) -> History:
    """Return what a collection remembers of its earlier topics."""
    packed = _read(cypher, name, "history")
    return History.unpack(packed) if packed else History()


def read_joining(cypher: Cypher, name: str) -> Joining | None:
    """Return what new passages need to join a collection's topics, if it has any."""
    packed = _read(cypher, name, "joining")
    return Joining.unpack(packed) if packed else None


def read_linked(cypher: Cypher, name: str) -> bytes | None:
    """Return the name of the topics that the graph shows, unless their linking was cut short."""
    return _read(cypher, name, "linked")


def read_edits(cypher: Cypher, name: str) -> Edits:
    """Return users' edits to a collection's topics."""
    return _EDITS.validate_json(_read(cypher, name, "edits") or "{}")


def read_codebook(cypher: Cypher, name: str) -> Codebook:
    """Return a collection's codebook, which is empty unless one was given."""
    return Codebook.model_validate_json(_read(cypher, name, "codebook") or "{}")


def set_codebook(store: Store, name: str, codebook: Codebook) -> None:
    """Replace a collection's codebook."""

    def replace(transaction: Transaction) -> None:
        if read_codebook(transaction, name) != codebook:
            _steer(transaction, name, state={"codebook": codebook.model_dump_json().encode()})

    _under_lock(store, name, replace)


def set_topic_setting(store: Store, name: str, setting: TopicSetting) -> None:
    """Change the granularity or the scope with which a collection's topics are found."""

    def change(transaction: Transaction) -> None:
        old = lock_collection(transaction, name)
        given = {"granularity": setting.granularity, "topic_scope": setting.scope}
        if new := {key: own for key, own in given.items() if own not in (None, getattr(old, key))}:
            _steer(transaction, name, setting=new)

    _under_lock(store, name, change)


def edit_topic(store: Store, name: str, topic: int, change: TopicEdit) -> EditedTopic:
    """Rename, hide or merge a topic, or undo that. Answers show it at once, and the graph soon."""
    found = read_topic_set(store, applied_collection(store, name))

    def edit(transaction: Transaction) -> EditedTopic:
        old = read_edits(transaction, name)
        if (new := with_edit(old, found, topic, change)) != old:
            _steer(transaction, name, state={"edits": _EDITS.dump_json(dict(new))})
        return described(new, found, topic)

    return _under_lock(store, name, edit)


@lru_cache(maxsize=KEPT_COLLECTIONS)
def _topic_set(store: Store, name: str, version: str | None) -> TopicSet:
    packed = version and _read(store, name, "found")
    return TopicSet.unpack(packed) if packed else TopicSet()


def _read(cypher: Cypher, name: str, part: str) -> bytes | None:
    rows = cypher.rows("topics/read_state", collection=name, part=part)
    return rows[0]["packed"] if rows else None


def _under_lock(store: Store, name: str, change: Callable[[Transaction], T]) -> T:
    def locked(transaction: Transaction) -> T:
        if lock_collection(transaction, name).deleting:
            raise no_such_collection(name)
        return change(transaction)

    store.require_room()
    return store.transact(locked)


def _steer(
    transaction: Transaction, name: str, setting: Row | None = None, state: Row | None = None
) -> None:
    transaction.rows("topics/steer", collection=name, setting=setting or {}, state=state or {})
