"""The questions that the pipeline asks of a document's graphs, and their answers in memory."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

import igraph
import numpy as np

from themegraph.arrays import Bools, Floats, Ints, by_first_appearance
from themegraph.graphs.networks import Network
from themegraph.graphs.theme_graph import ThemeGraph
from themegraph.model.options import Algorithm

NO_COMMUNITY = -1
SEED = 1
RANDOM_NETWORKS = 30


class GraphEngine(Protocol):
    """Answers about one document. Arrays are indexed by word."""

    def themerank(self) -> Floats:
        """The sum of each word's incoming weights in the theme graph."""

    def communities(self, algorithm: Algorithm, among: Bools | None = None) -> Ints:
        """Each word's community in the network of these words; NO_COMMUNITY if it has no link."""


@dataclass(frozen=True)
class MemoryEngine:
    """A `GraphEngine` on NumPy and igraph."""

    flows: ThemeGraph
    network: Network

    def themerank(self) -> Floats:
        """The sum of each word's incoming weights in the theme graph."""
        strength = np.bincount(self.flows.target, self.flows.weight, len(self.flows.isf))
        return strength.astype(np.float64)

    def communities(self, algorithm: Algorithm, among: Bools | None = None) -> Ints:
        """Each word's community in the network of these words; NO_COMMUNITY if it has no link."""
        network = self.network if among is None else self.network.among(among)
        community = np.full(len(self.flows.isf), NO_COMMUNITY)
        if len(network):
            words, ends = by_first_appearance(np.concatenate([network.first, network.second]))
            graph = igraph.Graph(len(words), list(zip(*ends.reshape(2, -1).tolist(), strict=True)))
            weights = network.weight.tolist() if network.weighted else None
            community[words] = _detect(graph, weights, algorithm)
        return community


def random_modularity(network: Network, algorithm: Algorithm) -> float:
    """The mean Q of random networks with as many nodes and edges, and the same weights (eq. 13)."""
    if not len(network):
        return 0.0
    nodes = len(np.union1d(network.first, network.second))
    weights = network.weight.tolist() if network.weighted else None
    scores = []
    for seed in range(RANDOM_NETWORKS):
        with seeded_igraph(seed):
            graph = igraph.Graph.Erdos_Renyi(nodes, m=len(network))
        scores.append(graph.modularity(_detect(graph, weights, algorithm), weights))
    return float(np.mean(scores))


_igraph_lock = threading.Lock()  # igraph has one random generator for the whole process


@contextmanager
def seeded_igraph(seed: int = SEED) -> Iterator[None]:
    """Make igraph's random choices the same on every run, for one thread at a time."""
    with _igraph_lock:
        igraph.set_random_number_generator(random.Random(seed))
        try:
            yield
        finally:
            igraph.set_random_number_generator(random)


def _detect(graph: igraph.Graph, weights: list[int] | None, algorithm: Algorithm) -> list[int]:
    with seeded_igraph():
        match algorithm:
            case "louvain":
                found = graph.community_multilevel(weights)
            case "leiden":
                found = graph.community_leiden("modularity", weights)
            case "greedy":
                levels = graph.community_multilevel(weights, return_levels=True)
                found = levels[0] if levels else graph.connected_components()
            case "fastgreedy":
                found = graph.community_fastgreedy(weights).as_clustering()
    return list(found.membership)
