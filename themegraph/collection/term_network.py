"""The graph of terms that share sentences. It is never stored, but unfolded for each search."""

import heapq
from collections import defaultdict
from collections.abc import Collection

import numpy as np

from themegraph.arrays import Floats
from themegraph.collection.company import Associations
from themegraph.collection.corpus import Mentions
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import CHANCE

LINKS_A_TERM = 40
LINKS_AN_END = 400
SOURCE, TARGET = -1, -2  # the ends are as the user gave them, and may be no terms of the table
VAGUE = 0.15  # a term with less subjectness tells a reader nothing...
HUB_SHARE = 0.1  # ...nor does one in this share of all the sentences, nor one that is no noun
# Costs, beside -ln(strength) for each link.
VAGUE_COST = 12  # for such a term, so that it is used only if no other will do
VAGUENESS_COST = 1.5  # times -ln(subjectness), for each term on the way
HUB_COST = 5  # times the share of the documents that mention a term on the way
LAST_RESORT = 100  # for a link that one document alone makes
ONE_DOCUMENT_COST = 1  # the same, once it is known that no chain can do without one
STEP_COST = 1
CHANCE_COST = 3  # for a link that is no commoner than chance would have it


class TermNetwork:
    """The part of the graph of terms that has been unfolded so far."""

    def __init__(self, selection: Selection, source: Mentions, target: Mentions) -> None:
        self._selection, self._table = selection, selection.terms
        self._associations = Associations(selection)
        self._mentions = {SOURCE: source, TARGET: target}
        self._ends = [w for end in (source, target) for w in selection.corpus.words_of(end)]
        self._toll = _tolls(selection, self._associations.times)
        self.links: dict[int, dict[int, tuple[float, bool]]] = defaultdict(dict)
        """By the terms at its ends: a link's cost, and whether one document alone makes it."""
        self.one_document_cost = LAST_RESORT
        self.unfolded: set[int] = set()

        shared = self.shared(SOURCE, TARGET)
        if len(shared) and not np.intersect1d(source.first, target.first).size:
            sentences = np.count_nonzero(selection.chosen[selection.corpus.sentence_document])
            expected = len(source.sentences) * len(target.sentences) / sentences
            by_chance = CHANCE_COST * (len(shared.sentences) < 2 * expected)
            link = by_chance - np.log(self.strength(SOURCE, TARGET)), len(shared.documents) == 1
            self.links[SOURCE][TARGET] = self.links[TARGET][SOURCE] = link

    def mentions(self, term: int) -> Mentions:
        """Return a term's mentions in the chosen documents."""
        if term not in self._mentions:
            self._mentions[term] = self._table.find(term).among(self._selection.chosen)
        return self._mentions[term]

    def shared(self, one: int, other: int) -> Mentions:
        """The mentions of one term that have the other in their sentence."""
        own = self.mentions(one)
        return own[np.isin(own.sentence, self.mentions(other).sentence)]

    def strength(self, one: int, other: int) -> float:
        """Return the share of two terms' sentences that they have in common."""
        uses = len(self.mentions(one).sentences) * len(self.mentions(other).sentences)
        return float(len(self.shared(one, other).sentences) / np.sqrt(uses))

    def unfold(self, term: int) -> None:
        """Add a term's cheapest links. An end keeps more, since every chain needs one."""
        self.unfolded.add(term)
        company = self._associations.company(self.mentions(term))
        other, lone = company.term, company.documents == 1
        doubt = (1 - company.evidence / CHANCE).clip(0) ** 2
        cost = STEP_COST + CHANCE_COST * doubt - np.log(company.strength.clip(max=1))
        usable = self._table.subjectness[other] > 0
        order = np.argsort((cost + LAST_RESORT * lone + self._toll[other]).round(6), kind="stable")
        cheapest = order[usable[order]][: LINKS_AN_END if term < 0 else LINKS_A_TERM]
        kept = cheapest[~self._table.overlaps(other[cheapest], self._ends)]
        links = zip(cost[kept].tolist(), lone[kept].tolist(), strict=True)
        for end, link in zip(other[kept].tolist(), links, strict=True):
            self.links[term][end] = self.links[end][term] = link

    def cheapest_from(
        self, start: int, barred: Collection[int] = ()
    ) -> dict[int, tuple[float, list[int]]]:
        """Dijkstra: the cost and the chain to every term in reach, cheapest first."""
        chains: dict[int, tuple[float, list[int]]] = {}
        frontier = [(0.0, [start])]
        while frontier:
            cost, chain = heapq.heappop(frontier)
            last = chain[-1]
            if last in chains:
                continue
            chains[last] = cost, chain
            if last < 0 and last != start:
                continue
            for term, (link, lone) in self.links[last].items():
                if term not in chains and term not in barred:
                    toll = self._toll.item(term) if term >= 0 else 0
                    toll += lone * self.one_document_cost
                    heapq.heappush(frontier, (round(cost + link + toll, 6), [*chain, term]))
        return chains


def _tolls(selection: Selection, times: Floats) -> Floats:
    """By term: what it costs to go through it."""
    table = selection.terms
    spread = selection.chosen.astype(np.float32) @ table.presence / selection.size
    sentences = np.count_nonzero(selection.chosen[selection.corpus.sentence_document])
    everywhere = times > max(HUB_SHARE * sentences, 4)
    vague = (table.subjectness < VAGUE) | ~table.is_noun | everywhere
    toll = HUB_COST * spread - VAGUENESS_COST * np.log(table.subjectness + 1e-6)
    return np.asarray(toll + VAGUE_COST * vague)
