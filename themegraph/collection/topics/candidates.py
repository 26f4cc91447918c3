"""The terms that set each topic apart, scored as names for it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.material import Encode, Material
from themegraph.collection.topics.matrices import (
    NO_TOPIC,
    TINY,
    grouping,
    parents,
    renumbered,
    scaled_rows,
    unit_rows,
)
from themegraph.collection.topics.space import Space

CANDIDATES = 14  # for each topic. Each costs as much to encode as a short text does
DOUBT = 0.01  # added to the share of passages that have a term, so that the rarest count least
PHRASE = 1.5  # a phrase says more than a word that is as frequent
LEAST_APTNESS = 0.05  # the cosine with its topic that any term is credited with
NEW = 0.25  # a term whose cosine with the best is under 0.5 says something else
LONE = 0.2  # what is left of a term that a topic mentions only once


@dataclass(frozen=True)
class TermChoices:
    """One topic's terms, best first. Arrays are indexed by term."""

    term: Ints
    """In the TermTable."""
    use: Floats
    """How much the topic uses it."""
    score: Floats


class TermScorer:
    """Scores terms for the topics of any level, and encodes each term at most once."""

    def __init__(self, material: Material, plain: Space, encode: Encode | None) -> None:
        self._table, self._space = material.table, plain
        self._encode = encode if material.vectors is not None else None
        self._vectors: dict[int, Floats] = {}
        self._mentions = material.mentions
        self._worth = np.sqrt(self._table.subjectness) * np.where(self._table.size > 1, PHRASE, 1)

    def choices(self, topic: Ints, count: int) -> list[TermChoices]:
        """Return the terms of each of `count` topics, given each passage's topic."""
        using, votes = self._use(topic, count)
        times = grouping(topic, count=count) @ self._mentions
        times.sort_indices()
        everywhere = using.sum(axis=0)
        found = []
        for number, own in enumerate(votes):
            row = using[[number]]
            terms, use = row.indices, row.data
            inside = use / (own + TINY)
            outside = (everywhere[terms] - use) / (votes.sum() - own + TINY)
            contrast = np.log((inside + DOUBT) / (outside + DOUBT)).clip(0)
            score = inside * contrast * (use / everywhere[terms]) ** 0.25 * self._worth[terms]
            score *= np.where(times[[number]].data > 1, 1, LONE)
            best = np.argsort(-score.round(7), kind="stable")[: min(CANDIDATES, (score > 0).sum())]
            found.append(TermChoices(terms[best], use[best], score[best]))
        return self._by_meaning(found, topic, self._encode) if self._encode else found

    def _use(self, topic: Ints, count: int) -> tuple[sparse.csr_array, Floats]:
        """How much each topic uses each term, and how much it would at one mention a passage.

        A part is what one document has in one topic. Roots are taken of its size and of its use of
        a term, so that a term of many documents beats the favourite of a long one.
        """
        space = self._space
        part = renumbered(np.where(topic == NO_TOPIC, NO_TOPIC, space.document * count + topic))
        by_part = grouping(part)
        use = scaled_rows(by_part @ self._mentions, 1 / by_part.sum(axis=1))
        use.data **= 0.3
        by_topic = grouping(parents(part, topic), np.sqrt(by_part @ space.share), count)
        using = by_topic @ use
        using.sort_indices()
        return using, by_topic.sum(axis=1)

    def _by_meaning(
        self, found: list[TermChoices], topic: Ints, encode: Encode
    ) -> list[TermChoices]:
        """Prefer the terms that mean what the topic does: "tax" to "amend", "sport" to "won"."""
        wanted = {term for own in found for term in own.term.tolist()}
        if new := sorted(wanted - self._vectors.keys()):
            vectors = unit_rows(encode(list(map(self._table.text, new))).astype(np.float32))
            self._vectors.update(zip(new, vectors, strict=True))
        space = self._space
        centres = unit_rows(space.summed(grouping(topic, space.share, len(found))).meaning)
        everything = grouping(np.zeros(len(space), np.intp), space.share / space.share.sum())
        common = space.summed(everything).meaning if len(found) > 1 else 0
        rescored = []
        for own, centre in zip(found, unit_rows(centres - common), strict=True):
            vectors = np.array([self._vectors[term] for term in own.term.tolist()]).reshape(
                -1, len(centre)
            )
            score = own.score * (vectors @ centre).clip(LEAST_APTNESS) ** 2
            if len(score):  # after "mileage", "miles" tells a reader nothing
                best = score.argmax()
                news = (1 - vectors @ vectors[best]).clip(0.01) ** 2
                score *= np.where(np.arange(len(score)) == best, 1, news.clip(max=NEW) / NEW)
            order = np.argsort(-score, kind="stable")
            rescored.append(TermChoices(own.term[order], own.use[order], score[order]))
        return rescored
