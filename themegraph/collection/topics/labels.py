"""The terms that set each topic apart, and a label of one or two of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy import sparse

from themegraph.arrays import Ints
from themegraph.collection.subjects import best_terms
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping, renumbered

TERMS = 10
UNTITLED = "Untitled"
DOUBT = 0.01  # added to the share of other topics' passages that have a term


@dataclass(frozen=True)
class Wording:
    """What topics are described from."""

    table: TermTable
    mentions: sparse.csr_array
    """By passage and term: how often."""
    document: Ints
    """By passage."""

    def terms_of(self, topic: Ints, count: int) -> list[list[int]]:
        """Return the terms of each topic, best first."""
        members = np.flatnonzero(topic != NO_TOPIC)
        part = renumbered(self.document[members] * count + topic[members])
        vote = np.zeros(len(topic))
        vote[members] = np.bincount(part)[part] ** -0.5
        by_topic = grouping(topic, vote)
        held = self.mentions.copy()
        held.data = held.data / (held.data + 0.5)
        using, votes = by_topic @ held, by_topic.sum(axis=1)
        everywhere = using.sum(axis=0)
        found: list[list[int]] = [[] for _ in range(count)]
        for number, own in enumerate(votes):
            row = using[[number]]
            terms, inside = row.indices, row.data
            outside = (everywhere[terms] - inside) / (votes.sum() - own + TINY)
            contrast = np.log((inside / own + DOUBT) / (outside + DOUBT)).clip(0)
            score = inside * contrast * np.sqrt(self.table.subjectness[terms])
            places = best_terms(self.table, terms, score, inside)
            found[number] = terms[list(islice(places, TERMS))].tolist()
        return found

    def labels_of(self, terms: Sequence[list[int]]) -> list[str]:
        return [", ".join(map(self.table.text, own[:2])) or UNTITLED for own in terms]
