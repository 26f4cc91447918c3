"""The centres of the finest topics, by which a new passage finds its own without the others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints, place_in_group
from themegraph.collection.topics.fit import DIGITS, least_support
from themegraph.collection.topics.material import Material
from themegraph.collection.topics.matrices import NO_TOPIC, grouping, unit_rows
from themegraph.collection.topics.space import Points, Scope, Space, document_means, rarity_of
from themegraph.model.packing import Packing

STEMS_A_TOPIC = 200  # its heaviest. The others hardly move a cosine.


@dataclass(frozen=True, eq=False)
class Centres:
    """The mean of each topic's passages, as they stand alone."""

    scope: Scope
    word_weight: float

    # Indexed by topic.
    size: Ints
    meaning: Floats
    """The topics' vectors, laid end to end."""

    # Indexed by stem.
    stems: list[str]
    rarity: Floats

    # Indexed by the pair of a topic and one of its stems.
    topic: Ints
    stem: Ints
    weight: Floats

    @classmethod
    def of(cls, material: Material, plain: Space, scope: Scope, topic: Ints) -> Self:
        """Take the centres of the topics that the passages are in."""
        size = np.bincount(topic[topic != NO_TOPIC])
        means = plain.summed(grouping(topic, 1 / np.append(size, 1)[topic]))
        pairs = means.words.tocoo()
        order = np.lexsort((-pairs.data, pairs.row))
        kept = order[place_in_group(pairs.row[order]) < STEMS_A_TOPIC]
        used, stem = np.unique(plain.stem[pairs.col[kept]], return_inverse=True)
        return cls(
            scope=scope,
            word_weight=plain.word_weight,
            size=size,
            meaning=means.meaning.ravel(),
            stems=material.stem_names[used].tolist(),
            rarity=rarity_of(material.stems)[used],
            topic=pairs.row[kept],
            stem=stem,
            weight=pairs.data[kept],
        )

    def nearest(
        self, document: Ints, stems: Sequence[Sequence[str]], vectors: Ints, groups: Sequence[Ints]
    ) -> tuple[Ints, Floats]:
        """Return each new passage's topic or NO_TOPIC, and by level and passage its fit.

        `groups` numbers, for each level from the coarsest, the group that each topic is in. A
        passage takes the nearest group of the default level, and then the nearest topic in that.
        """
        count = len(self.size)
        words = sparse.csr_array((self.weight, (self.topic, self.stem)), (count, len(self.stems)))
        means = Points(self.meaning.reshape(count, -1), words)
        own = Points(unit_rows(vectors.astype(np.float32)), unit_rows(self._weighted(stems)))
        origin = np.average(means.meaning, axis=0, weights=self.size).astype(np.float32)
        centred = Points(means.meaning - origin, means.words)
        leaning = self._leaning(Points(own.meaning - origin, own.words), document)

        def likeness_to(group: Ints) -> Floats:
            centres = centred.mixed(grouping(group, self.size)).balanced(self.word_weight)
            return leaning.against(centres)[:, group]

        likeness = np.stack(list(map(likeness_to, groups)))  # by level, passage and topic
        _, default, finest = likeness
        topic = np.where(default == default.max(axis=1, keepdims=True), finest, -1).argmax(axis=1)

        means = means.weighed(self.word_weight)
        support = own.weighed(self.word_weight).chosen(means, topic)
        usual = np.repeat(means.paired(means), self.size)  # the mean support in each one's topic
        fits = support > least_support(usual, means)
        fit = likeness[:, np.arange(len(topic)), topic].clip(0, 1).round(DIGITS)
        return np.where(fits, topic, NO_TOPIC), fit * fits

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return _PACKING.pack(self)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        return cls(**_PACKING.unpack(packed))

    def _weighted(self, passages: Sequence[Sequence[str]]) -> sparse.csr_array:
        """By passage and stem: sublinear tf-idf, as the collection's own passages had it."""
        column = {stem: at for at, stem in enumerate(self.stems)}
        weights = sparse.dok_array((len(passages), len(column)), dtype=np.float32)
        for row, stems in enumerate(passages):
            for at, count in Counter(column[own] for own in stems if own in column).items():
                weights[row, at] = (1 + np.log(count)) * self.rarity[at]
        return sparse.csr_array(weights)

    def _leaning(self, points: Points, document: Ints) -> Points:
        """A passage leans towards its document's subject, or within documents away from it."""
        shared = (document_means(document) @ points.meaning)[document]
        meaning = points.meaning + (shared if self.scope == "across" else -shared)
        return Points(meaning, points.words).balanced(self.word_weight)


_PACKING = Packing(
    version=1,
    lists=["scope", "word_weight", "stems"],
    arrays={
        **dict.fromkeys(["size", "topic", "stem"], "<i4"),
        **dict.fromkeys(["meaning", "rarity", "weight"], "<f4"),
    },
)
