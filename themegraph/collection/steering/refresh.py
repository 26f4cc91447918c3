"""From a collection and its last topics to its next ones."""

import hashlib
from dataclasses import dataclass

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.passages import PassageRecords
from themegraph.collection.selection import Contents
from themegraph.collection.steering.edits import Edits, touched
from themegraph.collection.steering.encoding import columns_of
from themegraph.collection.steering.identity import History
from themegraph.collection.steering.joining import PASSAGES_A_CHANGE, Joining
from themegraph.collection.steering.topic_set import TopicRecord, TopicSet
from themegraph.collection.topics.discovery import LEVELS, Discovery, PassageTable, discover_topics
from themegraph.collection.topics.keeping import NEW_PASSAGE
from themegraph.collection.topics.leiden import Communities
from themegraph.collection.topics.matrices import NO_TOPIC, looked_up
from themegraph.meaning.encoder import SentenceEncoder
from themegraph.model.codebook import Codebook
from themegraph.model.questions.topics import ScopeSetting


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
    steering: Steering,
    last: TopicSet,
    history: History,
    communities: Communities,
) -> tuple[TopicSet, Joining | None]:
    """Find the topics of all the documents, whose passages must be ready.

    Topics take the ids that their like had before, and edited ones keep their passages.
    """
    document, passages = contents.passages.document, contents.passages.records
    encoder = steering.encoder
    vectors = contents.passages.vectors if encoder and len(passages) else None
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
    found = TopicSet(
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
    room = len(passages) // PASSAGES_A_CHANGE
    return found, Joining(discovery.centres, ids[1], room) if discovery.centres else None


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
