"""Leiden's communities of a graph, with the merges that it left undone."""

from collections.abc import Callable

import igraph
import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, Ints, by_first_appearance
from themegraph.collection.topics.matrices import NO_TOPIC, TINY, grouping
from themegraph.graphs.engine import seeded_igraph

Communities = Callable[[Ints, Ints, Floats, float], tuple[list[int], list[int]]]
"""From edges (first, second, weight) and a resolution, to nodes and their communities."""


def leiden_in_memory(
    first: Ints, second: Ints, weight: Floats, resolution: float
) -> tuple[list[int], list[int]]:
    """Find `Communities` with igraph, where there is no GDS."""
    nodes, ends = by_first_appearance(np.concatenate([first, second]))
    graph = igraph.Graph(len(nodes), list(zip(*ends.reshape(2, -1).tolist(), strict=True)))
    with seeded_igraph():
        found = graph.community_leiden("modularity", weight.tolist(), resolution=resolution)
    return nodes.tolist(), found.membership


def communities_of(links: sparse.coo_array, resolution: float, communities: Communities) -> Ints:
    """Each node's community, or NO_TOPIC if it has no edge. The links' direction is ignored."""
    edges = sparse.triu(links + links.T, 1, format="coo")
    community = np.full(links.shape[0], NO_TOPIC)
    if edges.nnz:
        nodes, found = communities(edges.row, edges.col, edges.data.astype(float), resolution)
        community[nodes] = np.unique(found, return_inverse=True)[1]
        members = grouping(community)
        between = members @ (edges + edges.T) @ members.T
        community[nodes] = _merged(between, resolution)[community[nodes]]
    return community


def _merged(between: sparse.csr_array, resolution: float) -> Ints:
    """Joins communities, the best pair first, for as long as that raises the modularity.

    Depending on the order of the nodes, GDS often stops early and leaves a topic in pieces.
    """
    merged = np.arange(between.shape[0])
    while True:
        members = grouping(merged)
        joined = members @ between @ members.T
        volume, pairs = joined.sum(axis=1), sparse.triu(joined, 1, format="coo")
        gain = pairs.data - resolution * volume[pairs.row] * volume[pairs.col] / volume.sum()
        if gain.max(initial=0) <= TINY:
            return np.unique(merged, return_inverse=True)[1]
        best = gain.argmax()
        merged[merged == pairs.col[best]] = pairs.row[best]
