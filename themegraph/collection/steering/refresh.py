"""From a collection and its last topics to its next ones."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.passages import PASSAGE, PassageRecords
from themegraph.collection.selection import Contents
from themegraph.collection.steering.edits import Edits, touched
from themegraph.collection.steering.encoding import columns_of
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.topic_set import TopicRecord, TopicSet
from themegraph.collection.topics.discovery import LEVELS, Discovery, PassageTable, discover_topics
from themegraph.collection.topics.keeping import NEW_PASSAGE
from themegraph.collection.topics.leiden import Communities
from themegraph.collection.topics.matrices import NO_TOPIC, looked_up
from themegraph.meaning.encoder import SentenceEncoder
from themegraph.model.codebook import Codebook
from themegraph.model.questions.topics import ScopeSetting


class EncodedDocument(NamedTuple):
    """One document's passages, as the store keeps them."""

    passages: bytes
    vectors: bytes
    """One for each passage, or none at all if the collection goes by words alone."""


@dataclass(frozen=True)
class Steering:
    """What users have asked of a collection's topics, and the encoder that suits it, if any."""

    granularity: float
    scope: ScopeSetting
    codebook: Codebook
    edits: Edits
    encoder: SentenceEncoder | None

    @property
    def setting(self) -> str:
        """A name for all that changes which topics are found."""
        encoder = self.encoder and self.encoder.name
        parts = [float(self.granularity), self.scope, encoder, self.codebook.model_dump_json()]
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def next_topics(
    contents: Contents,
    documents: Sequence[EncodedDocument],
    steering: Steering,
    last: TopicSet,
    history: History,
    communities: Communities,
) -> TopicSet:
    """Find the topics of the catalog's documents, which `documents` matches one for one.

    Topics take the ids that their like had before, and edited ones keep their passages.
    """
    passages = np.frombuffer(b"".join(own.passages for own in documents), PASSAGE)
    sizes = [len(own.passages) // PASSAGE.itemsize for own in documents]
    document, encoder, vectors = np.repeat(np.arange(len(sizes)), sizes), steering.encoder, None
    if encoder and documents:
        vectors = np.frombuffer(b"".join(own.vectors for own in documents), np.int8)
        vectors = vectors.reshape(len(passages), -1)
    kept = _kept(last, steering.edits, passages)
    discovery = discover_topics(
        contents.terms,
        PassageTable(document, passages["start"], vectors),
        communities,
        granularity=steering.granularity,
        scope=steering.scope,
        codes=steering.codebook.codes,
        encode=encoder.encode if encoder else None,
        kept=kept,
    )
    ids = history.ids_for(discovery, passages["fingerprint"], kept, steering.setting)
    return TopicSet(
        scope=discovery.scope,
        encoder=encoder.name if encoder else None,
        topics=_records(discovery, ids),
        ids=contents.catalog.ids,
        digests=[entry.digest for entry in contents.catalog.entries],
        document=document,
        **columns_of(passages),
        finest=looked_up(np.array(ids[1], np.intp), discovery.levels[1].topic),
        fits=np.concatenate([discovery.levels[level].fit for level in LEVELS]).astype(np.float32),
    )


def _kept(last: TopicSet, edits: Edits, passages: PassageRecords) -> Ints:
    """By passage: the edited topic of the default level that it was in. A code needs no keeping."""
    edited = [own for own in touched(edits) if own in last.by_id and not last.by_id[own].code]
    topic = last.topic_at(0)
    held = np.where(np.isin(topic, edited), topic, NO_TOPIC)
    then = dict(zip(last.fingerprint.tolist(), held.tolist(), strict=True))
    return np.array([then.get(own, NEW_PASSAGE) for own in passages["fingerprint"].tolist()], int)


def _records(discovery: Discovery, ids: dict[int, list[int]]) -> list[TopicRecord]:
    return [
        TopicRecord(
            id=own,
            level=level,
            label=topic.label,
            terms=topic.terms,
            parent=None if topic.parent is None else ids[level - 1][topic.parent],
            exemplars=topic.exemplars,
            code=topic.code is not None,
        )
        for level in LEVELS
        for own, topic in zip(ids[level], discovery.levels[level].topics, strict=True)
    ]
