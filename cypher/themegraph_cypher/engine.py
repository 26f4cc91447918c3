"""The GraphEngine of a worker: Cypher and GDS answer, on the graph that it has just written."""

from itertools import compress

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.graphs.engine import NO_COMMUNITY, MemoryEngine
from themegraph.graphs.theme_graph import best_words
from themegraph.model.options import Algorithm
from themegraph.pipeline import Prepared
from themegraph_cypher.store import Cypher


class Neo4jEngine:
    """Making one writes the document's Words, THEME_FLOWS and CO_OCCURS."""

    def __init__(self, transaction: Cypher, prepared: Prepared) -> None:
        self._transaction, self._prepared = transaction, prepared
        flows, network, terms = prepared.flows, prepared.network, prepared.tokens.terms
        self.words = _worth_storing(prepared)
        place = np.cumsum(np.bincount(self.words, minlength=len(flows.isf))) - 1
        (created,) = transaction.rows(
            "words/create",
            names=[terms[word] for word in self.words.tolist()],
            isf=flows.isf[self.words].tolist(),
            positions=self.words.tolist(),
            sources=place[flows.source].tolist(),
            targets=place[flows.target].tolist(),
            counts=flows.count.tolist(),
            firsts=place[network.first].tolist(),
            seconds=place[network.second].tolist(),
            weights=network.weight.tolist(),
        )
        self.ids: list[str] = created["ids"]

    def themerank(self) -> Floats:
        """Have Cypher add up what flows into each word."""
        (answer,) = self._transaction.rows("words/themerank", words=self.ids)
        themerank = np.zeros(len(self._prepared.flows.isf))
        themerank[self.words] = answer["themerank"]
        return themerank

    def communities(self, algorithm: Algorithm, among: Bools | None = None) -> Ints:
        """Have GDS find each word's community in the network of these words."""
        flows, network = self._prepared.flows, self._prepared.network
        if algorithm == "fastgreedy":  # GDS has no Clauset-Newman-Moore
            self._transaction.rows("words/mark", words=[])
            return MemoryEngine(flows, network).communities(algorithm, among)
        if among is not None:  # the first question is about all the words, and they come marked
            self._transaction.rows("words/mark", words=list(compress(self.ids, among[self.words])))
        community = np.full(len(flows.isf), NO_COMMUNITY)
        (projected,) = self._transaction.rows("words/project")
        if graph := projected["graph"]:  # with no edge there is no graph
            weight = "weight" if network.weighted else None
            words, found = detect(self._transaction, graph, algorithm, weight=weight)
            community[words] = found
        return community


def detect(
    transaction: Cypher, graph: str, algorithm: str, weight: str | None
) -> tuple[list[int], list[int]]:
    """A projection's nodes and their communities. The projection is dropped.

    If the transaction fails first it can run nothing more, and the workers' sweep drops it.
    """
    (found,) = transaction.rows(f"gds/{algorithm}", graph=graph, weight=weight)
    return found["nodes"], found["communities"]


def _worth_storing(prepared: Prepared) -> Ints:
    """The words that have a link, or will be keywords for want of enough words with a ThemeRank."""
    flows, network = prepared.flows, prepared.network
    ranked = np.bincount(flows.target, minlength=len(flows.isf)).clip(max=1).astype(np.float64)
    keywords = best_words(flows, ranked, prepared.options.top)
    ends = [flows.source, flows.target, network.first, network.second, keywords]
    return np.flatnonzero(np.bincount(np.concatenate(ends)))
