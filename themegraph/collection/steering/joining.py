"""A small change to a large collection: new passages join the topics that it already has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import msgpack
import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.collection.selection import Contents
from themegraph.collection.steering.encoding import columns_of
from themegraph.collection.steering.topic_set import TopicSet
from themegraph.collection.topics.centres import Centres
from themegraph.collection.topics.discovery import LEVELS
from themegraph.collection.topics.matrices import looked_up, renumbered
from themegraph.language.terms import stems_of

# The topics are found afresh once one passage in so many has come or gone since they last were,
PASSAGES_A_CHANGE = 100
# or so many documents have at once, as in a bulk ingest.
BULK_DOCUMENTS = 50


@dataclass(frozen=True)
class Joining:
    """What new passages need to join the topics of the last full refresh."""

    centres: Centres
    ids: list[int]
    """The finest topic that each centre is of."""
    room: int
    """How many more passages may come or go before the next full refresh."""

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return bytes(msgpack.packb([self.centres.pack(), self.ids, self.room]))

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        centres, ids, room = msgpack.unpackb(packed)
        return cls(Centres.unpack(centres), ids, room)


def joined_topics(
    contents: Contents, last: TopicSet, joining: Joining
) -> tuple[TopicSet, Joining] | None:
    """Bring the last topics up to date, or return None if too much has changed for that.

    A passage that they had keeps its topic, and a new one takes the nearest.
    """
    passages, catalog = contents.passages, contents.catalog
    fingerprint = passages.records["fingerprint"]
    former = _places(fingerprint, among=last.fingerprint)
    later = _places(last.fingerprint, among=fingerprint)
    new = former < 0
    gone = later < 0
    copies = abs(np.count_nonzero(~new) - np.count_nonzero(~gone))
    changed = int(np.count_nonzero(new) + np.count_nonzero(gone) + copies)
    documents = len(np.unique(passages.document[new])) + len(np.unique(last.document[gone]))
    if changed > joining.room or documents + copies >= BULK_DOCUMENTS or not joining.ids:
        return None

    finest, fits = last.finest[former], last.fits.reshape(len(LEVELS), -1)[:, former]
    if new.any():
        ids = np.array(joining.ids)
        default = last.parent[ids]
        topic, fits[:, new] = joining.centres.nearest(
            renumbered(passages.document[new]),
            list(_stems(contents, new)),
            passages.vectors[new],
            [renumbered(last.parent[default]), renumbered(default), np.arange(len(ids))],
        )
        finest[new] = looked_up(ids, topic)
    found = replace(
        last,
        topics=[
            own._replace(exemplars=[at for at in later[own.exemplars].tolist() if at >= 0])
            for own in last.topics
        ],
        ids=catalog.ids,
        digests=[entry.digest for entry in catalog.entries],
        document=passages.document,
        **columns_of(passages.records),
        finest=finest,
        fits=fits.ravel(),
    )
    return found, replace(joining, room=joining.room - changed)


def _places(fingerprint: Ints, among: Ints) -> Ints:
    """For each passage: the place of the first one that is worded the same, or -1."""
    known, first = np.unique(among, return_index=True)
    if not len(known):
        return np.full(len(fingerprint), -1)
    nearest = known.searchsorted(fingerprint).clip(max=len(known) - 1)
    return np.where(known[nearest] == fingerprint, first[nearest], -1)


def _stems(contents: Contents, wanted: Bools) -> Iterator[list[str]]:
    """The stems of each wanted passage. One whose document has just been replaced has none."""
    passages = contents.passages
    names = [contents.catalog.ids[number] for number in passages.document[wanted].tolist()]
    documents = contents.read(set(names))
    for name, passage in zip(names, passages.records[wanted], strict=True):
        if name not in documents:
            yield []
            continue
        words, language = documents[name].concordance, documents[name].analysis.language
        inside = words.word[(words.start >= passage["start"]) & (words.start < passage["end"])]
        yield [stem for word in inside for stem in stems_of(words.terms[word].lower(), language)]
