"""Coding passages by a codebook.

A code's name picks out its plainest passages, and those teach what the rest of it looks like.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints
from themegraph.collection.topics.anchors import Anchors
from themegraph.collection.topics.material import Encode, Material
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, scaled_rows, unit_rows
from themegraph.collection.topics.space import Space, weighted_stems
from themegraph.model.codebook import Code

# A score is a cosine of meanings, plus these times a cosine of words and a mention of a given term.
WORDS, TERM = 0.3, 0.3
# A name that has nothing to do with the texts still scores up to about 0.27 somewhere. So does a
# vague one that has, such as "World", but then most of its codebook scores clearly more.
CLEARLY_PRESENT, PRESENT = 0.3, 0.2
SURE = 0.8  # a passage with this share of a code's high scores is coded, whatever is around it
COVERED = 0.7  # as is a topic whose passages have, on average, this share of a code's best topic's
SEEDS = 10  # each code's best passages are anchors, however rare its subject
SHARPNESS, LEARNING = 12, 20  # what a score, and what the other passages teach, add to log odds
HALF_TRUST = 10  # with so many documents to a code, what they teach counts half
ROUNDS = 5


@dataclass(frozen=True)
class CodeScores:
    """Arrays are indexed by passage and code."""

    excess: Floats
    """How much more like the code it is than the average passage."""
    sure: Bools
    present: Bools
    """By code alone."""

    @classmethod
    def of(
        cls,
        material: Material,
        plain: Space,
        space: Space,
        codes: Sequence[Code],
        encode: Encode | None,
    ) -> Self:
        """Score each passage, with its context, against all that the codebook says of each code."""
        texts = [_texts(code) for code in codes]
        asked = material.stems_in([" ".join(own) for own in texts])
        rarity = np.log1p(
            len(space) / np.bincount(material.stems.indices, minlength=asked.shape[1]).clip(1)
        )
        asked = unit_rows(sparse.csr_array(asked * (rarity / np.sqrt(asked.sum(axis=0).clip(1)))))
        score = (unit_rows(weighted_stems(material.stems)) @ asked.T).toarray()
        if encode and material.vectors is not None:
            vectors = unit_rows(encode([text for own in texts for text in own]).astype(np.float32))
            code = np.repeat(np.arange(len(codes)), [len(own) for own in texts])
            meant = unit_rows(grouping(code) @ vectors).T
            score = WORDS * score + np.vstack(
                [plain.directions(own) @ meant for own in plain.blocks]
            )
            best = score.max(axis=0)
            fits = np.mean(best > CLEARLY_PRESENT) > 0.5
            present = best > max(PRESENT if fits else CLEARLY_PRESENT, np.median(best) / 2)
        else:
            present = score.max(axis=0) > 0
        named = np.column_stack([material.mentioning(code.terms) for code in codes])
        present |= named.any(axis=0)

        context = scaled_rows(space.context, 1 / (space.context.sum(axis=1) + TINY))
        excess = context @ (score + TERM * named) * present
        if len(space) > 1:
            excess -= np.average(excess, axis=0, weights=space.share)
        high = np.quantile(excess, 0.98, axis=0)
        high = np.maximum(high, np.median(high[present]) if present.any() else 0)
        return cls(excess, named | (excess > SURE * high + TINY) & (score > 0), present)

    @property
    def seeds(self) -> Ints:
        """The passages that are most like each code."""
        return np.argsort(-self.excess[:, self.present], axis=0, kind="stable")[:SEEDS].ravel()

    def coded(self, anchors: Anchors, free: Ints) -> Ints:
        """Return each anchor's code, or else its free topic, numbered on from the last code."""
        uncoded = np.where(free == NO_TOPIC, NO_TOPIC, free + len(self.present))
        if not self.present.any():
            return uncoded
        excess = self.excess[anchors.passage][:, self.present]
        covered = _covered(anchors, free, excess) | self.sure[anchors.passage].any(axis=1)
        code = np.flatnonzero(self.present)[_learned(anchors, excess, covered).argmax(axis=1)]
        return np.where(covered, code, uncoded)


def _texts(code: Code) -> list[str]:
    name = code.name.replace("_", " ")
    return list(filter(None, [name, code.description, ", ".join(code.terms), *code.examples]))


def _covered(anchors: Anchors, free: Ints, excess: Floats) -> Bools:
    """Tell which anchors lie in a free topic that the codes account for.

    One passage cannot tell. "World" is little like any report from abroad, yet no other topic is
    more like it, so each code's scores are measured against those of its best topic.
    """
    topic = np.where(free == NO_TOPIC, free.max() + 1 + np.arange(len(free)), free)
    members = grouping(topic, anchors.vote)
    votes = members.sum(axis=1)
    best = (members @ excess / (votes[:, None] + 1))[
        votes > 1 if votes.max() > 1 else votes > 0
    ].max(axis=0)
    relative = excess / best.clip(0.02)
    by_some_code = members @ relative.max(axis=1) > COVERED * votes
    by_one_code = (members @ relative).max(axis=1) > COVERED**2 * votes
    return np.asarray((by_some_code | by_one_code)[topic])


def _learned(anchors: Anchors, excess: Floats, covered: Bools) -> Floats:
    """The chance of each code, by anchor, after neighbours and a regression have had their say."""
    each = anchors.vote.sum() / excess.shape[1]
    trust = each / (each + HALF_TRUST)
    links = (anchors.links + anchors.links.T).tocsr()
    neighbours = scaled_rows(links, 1 / (links.sum(axis=1) + TINY))
    excess = excess / np.sqrt((excess.std(axis=0) + TINY) / (excess.std() + TINY))
    odds = 2 * SHARPNESS * excess
    for _ in range(ROUNDS + 1):
        own = np.exp(odds - odds.max(axis=1, keepdims=True))
        own *= covered[:, None] / own.sum(axis=1, keepdims=True)
        chance = own
        for _ in range(2):
            chance = (1 - trust / 2) * own + trust / 2 * (neighbours @ chance)
        odds = SHARPNESS * excess + LEARNING * trust * anchors.held_out(chance)
    return np.asarray(chance)
