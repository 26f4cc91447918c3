"""The GraphEngine of a worker: Cypher and GDS answer, for a batch of documents at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.graphs.engine import MemoryEngine
from themegraph.graphs.theme_graph import best_words
from themegraph.model.options import Algorithm
from themegraph.pipeline import Prepared
from themegraph_cypher.communities import word_communities
from themegraph_cypher.store import Cypher, Row


@dataclass(frozen=True)
class Neo4jEngine:
    """Answers about one document whose Words are written. `written_engines` makes them."""

    transaction: Cypher
    prepared: Prepared
    words: Ints
    """The words that are stored."""
    ids: list[str]
    """Their nodes."""
    inflow: list[float]
    """What Cypher found to flow into each."""
    community: Ints
    """By word: its community in the whole network, by the algorithm of the document's options."""

    def themerank(self) -> Floats:
        """Return each word's ThemeRank. One that is not stored has none."""
        themerank = np.zeros(len(self.prepared.flows.isf))
        themerank[self.words] = self.inflow
        return themerank

    def communities(self, algorithm: Algorithm, among: Bools | None = None) -> Ints:
        """Return each word's community in the network of these words."""
        if among is None and algorithm == self.prepared.options.algorithm:
            return self.community
        return _communities(self.transaction, [self.prepared], algorithm, among)[0]


def written_engines(transaction: Cypher, batch: Sequence[Prepared]) -> list[Neo4jEngine]:
    """Write the documents' Words, THEME_FLOWS and CO_OCCURS, rank them, and find communities."""
    stored = list(map(_worth_storing, batch))
    offsets = np.cumsum([0, *map(len, stored)]).tolist()
    graphs = list(map(_graphs, batch, stored, offsets))
    columns = {name: [item for own in graphs for item in own[name]] for name in graphs[0]}
    (created,) = transaction.rows("words/create", **columns)
    (ranked,) = transaction.rows("words/themerank", words=created["ids"])

    community: dict[int, Ints] = {}
    for algorithm in {own.options.algorithm for own in batch}:
        alike = {at: own for at, own in enumerate(batch) if own.options.algorithm == algorithm}
        found = _communities(transaction, list(alike.values()), algorithm)
        community.update(zip(alike, found, strict=True))
    return [
        Neo4jEngine(
            transaction,
            batch[at],
            stored[at],
            created["ids"][first:end],
            ranked["themerank"][first:end],
            community[at],
        )
        for at, (first, end) in enumerate(pairwise(offsets))
    ]


def _graphs(prepared: Prepared, words: Ints, offset: int) -> Row:
    """One document's part of each column of `words/create`. Its words' places start at `offset`."""
    flows, network, terms = prepared.flows, prepared.network, prepared.tokens.terms
    place = np.cumsum(np.bincount(words, minlength=len(flows.isf))) + (offset - 1)
    return {
        "names": [terms[word] for word in words.tolist()],
        "isf": flows.isf[words].tolist(),
        "positions": words.tolist(),
        "sources": place[flows.source].tolist(),
        "targets": place[flows.target].tolist(),
        "counts": flows.count.tolist(),
        "firsts": place[network.first].tolist(),
        "seconds": place[network.second].tolist(),
        "weights": network.weight.tolist(),
    }


def _communities(
    cypher: Cypher, batch: Sequence[Prepared], algorithm: Algorithm, among: Bools | None = None
) -> list[Ints]:
    if algorithm == "fastgreedy":  # GDS has no Clauset-Newman-Moore
        return [MemoryEngine(own.flows, own.network).communities(algorithm, among) for own in batch]
    networks = [own.network if among is None else own.network.among(among) for own in batch]
    return word_communities(cypher, networks, [len(own.flows.isf) for own in batch], algorithm)


def _worth_storing(prepared: Prepared) -> Ints:
    """The words that have a link, or will be keywords for want of enough words with a ThemeRank."""
    flows, network = prepared.flows, prepared.network
    ranked = np.bincount(flows.target, minlength=len(flows.isf)).clip(max=1).astype(np.float64)
    keywords = best_words(flows, ranked, prepared.options.top)
    ends = [flows.source, flows.target, network.first, network.second, keywords]
    return np.flatnonzero(np.bincount(np.concatenate(ends)))
