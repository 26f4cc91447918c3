"""How two terms connect: the cheapest chains, where weak links and vague terms cost more.

The graph of terms is never stored. It is unfolded from both ends, the cheapest terms first.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

import numpy as np

from themegraph.collection.citations import quote_mentions
from themegraph.collection.company import Associations
from themegraph.collection.corpus import Mentions
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import CHANCE, counted_term
from themegraph.model.questions.paths import Chain, ChainStep, Connection, TermPath

CHAINS = 3
ROUNDS = 5
TERMS_A_ROUND = 16  # from each end
LINKS_A_TERM = 40
LINKS_AN_END = 400
SOURCE, TARGET = -1, -2  # the ends are as the user gave them, and may be no terms of the table
# Costs, beside -ln(strength) for each link.
VAGUENESS_COST = 1.5  # times -ln(subjectness), for each term on the way
VAGUE = 0.15  # a term with less subjectness, or one that is no noun, tells a reader nothing...
VAGUE_COST = 12  # ...and is used only if no other will do
HUB_COST = 5  # times the share of the documents that mention a term on the way
LAST_RESORT = 100  # for a link that one document alone makes
ONE_DOCUMENT_COST = 1  # the same, once it is known that no chain can do without one
STEP_COST = 1
CHANCE_COST = 3  # for a link that is no commoner than chance would have it
SPARE_COST = 5  # a chain that costs this much more than the one before it is not worth reading


class _Network:
    """The part of the graph of terms that has been unfolded so far."""

    def __init__(self, selection: Selection, source: Mentions, target: Mentions) -> None:
        self._selection, self._table = selection, selection.terms
        self._associations = Associations(selection)
        self._mentions = {SOURCE: source, TARGET: target}
        self._ends = [w for end in (source, target) for w in selection.corpus.words_of(end)]
        spread = selection.chosen.astype(np.float32) @ self._table.presence / selection.size
        self._toll = HUB_COST * spread - VAGUENESS_COST * np.log(self._table.subjectness + 1e-6)
        self._toll += VAGUE_COST * ((self._table.subjectness < VAGUE) | ~self._table.is_noun)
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
        if term not in self._mentions:
            self._mentions[term] = self._table.find(term).among(self._selection.chosen)
        return self._mentions[term]

    def shared(self, one: int, other: int) -> Mentions:
        """The mentions of one term that have the other in their sentence."""
        own = self.mentions(one)
        return own[np.isin(own.sentence, self.mentions(other).sentence)]

    def strength(self, one: int, other: int) -> float:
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


def path(selection: Selection, question: Connection) -> TermPath:
    """Find up to three chains between two terms, each through other terms."""
    ends = [selection.find_anywhere(term) for term in (question.source, question.target)]
    source, target = (end.among(selection.chosen) for end in ends)
    if not (len(source) and len(target)):
        return TermPath(terms=[], steps=[])
    if np.array_equal(source.first, target.first) and np.array_equal(source.end, target.end):
        return TermPath(terms=[counted_term(selection, source).text], steps=[])

    network, rounds_since_meeting = _Network(selection, source, target), 0
    for _ in range(ROUNDS):
        reach = [network.cheapest_from(end) for end in (SOURCE, TARGET)]
        rounds_since_meeting += TARGET in reach[0] and bool(network.unfolded)
        waiting = [[term for term in side if term not in network.unfolded] for side in reach]
        if rounds_since_meeting == 2:  # one round past the first meeting finds better ways
            break
        for term in sorted({term for side in waiting for term in side[:TERMS_A_ROUND]}):
            network.unfold(term)
    chains = _with_evidence(selection, network, _different_chains(selection, network))
    best = chains[0] if chains else Chain(terms=[], steps=[])
    return TermPath(**vars(best), alternatives=chains[1:])


def _different_chains(selection: Selection, network: _Network) -> list[list[int]]:
    """The cheapest chain, then the cheapest that shares no word with it, and so on."""
    table, chains, most = selection.terms, list[list[int]](), np.inf
    linked = np.array([term for term in network.links if term >= 0], np.intp)
    if network.cheapest_from(SOURCE).get(TARGET, (0, []))[0] > LAST_RESORT:
        network.one_document_cost = ONE_DOCUMENT_COST
    while len(chains) < CHAINS:
        used = [word for chain in chains for term in chain[1:-1] for word in table.words[term]]
        barred = set(linked[table.overlaps(linked, used)].tolist())
        cost, chain = network.cheapest_from(SOURCE, barred).get(TARGET, (np.inf, []))
        if not chain or cost > most:
            break
        chains.append(chain)
        if len(chain) == 2:  # the ends meet in a sentence: what else joins them?
            del network.links[SOURCE][TARGET]
            most = cost + LAST_RESORT / 2
        else:
            most = cost + SPARE_COST
    return chains


def _with_evidence(selection: Selection, network: _Network, chains: list[list[int]]) -> list[Chain]:
    """A chain is left out if a document that it cites has just been replaced or deleted."""
    corpus, pairs = selection.corpus, [pair for chain in chains for pair in pairwise(chain)]
    shared = {pair: network.shared(*pair) for pair in pairs}
    witness = {
        pair: _plainest(selection, own, network.mentions(pair[1])) for pair, own in shared.items()
    }
    documents = selection.read(int(own.document[0]) for own in witness.values())
    names = {
        term: corpus.usual_wording(network.mentions(term)) for chain in chains for term in chain
    }

    def step(pair: tuple[int, int]) -> ChainStep:
        sentence, number = witness[pair].sentence[0], int(witness[pair].document[0])
        both = [own[own.sentence == sentence] for own in map(network.mentions, pair)]
        return ChainStep(
            source=names[pair[0]],
            target=names[pair[1]],
            strength=round(network.strength(*pair), 6),
            shared_documents=len(shared[pair].documents),
            shared_sentences=len(shared[pair].sentences),
            evidence=quote_mentions(documents[number], corpus, both),
        )

    return [
        Chain(terms=[names[term] for term in chain], steps=list(map(step, pairwise(chain))))
        for chain in chains
        if all(witness[pair].document[0] in documents for pair in pairwise(chain))
    ]


def _plainest(selection: Selection, shared: Mentions, other: Mentions) -> Mentions:
    """The mention that best shows a link: near the other term, in a sentence of easy length."""
    distance = np.abs(other.first[other.sentence.searchsorted(shared.sentence)] - shared.first)
    length = np.diff(
        selection.corpus.sentence_first[[shared.sentence, shared.sentence + 1]], axis=0
    )
    return shared[np.argmin(distance + np.abs(length[0] - 20) / 2, keepdims=True)]
