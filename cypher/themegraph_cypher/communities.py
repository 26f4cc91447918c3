"""Communities of words, found by GDS.

Nearly all of a call's cost is fixed, so under Louvain many documents' networks share one.
"""

import uuid
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.graphs.engine import NO_COMMUNITY
from themegraph.graphs.networks import Network
from themegraph_cypher.store import Cypher

NETWORKS_A_CALL = 256
SHARES = 512  # A call's total weight is divided into so many. Each network takes one.
SHARE_WEIGHT = 2**32  # of one network's edges. Times SHARES squared it is still exact as a float.
# GDS undoes a level that does not raise the call's modularity. A path with these weights becomes
# two pairs and then one community, and so gains more at each level than the networks could lose.
PACER = np.array([2048.0, 1024.0, 2048.0]) * SHARE_WEIGHT


class Edges(NamedTuple):
    """An undirected graph, as GDS is given it."""

    first: Ints
    second: Ints
    weight: Floats


def projection_name() -> str:
    """Return a new name, of the kind that the workers' sweep drops if it is left behind."""
    return f"themegraph-{uuid.uuid4()}"


def project(cypher: Cypher, graph: str, edges: Edges) -> None:
    """Put a graph in GDS's catalog under this name."""
    columns = {name: column.tolist() for name, column in edges._asdict().items()}
    cypher.rows("gds/project", graph=graph, **columns)


def word_communities(
    cypher: Cypher, networks: Sequence[Network], words: Sequence[int], algorithm: str
) -> list[Ints]:
    """For each network, which has so many `words`: each one's community, or NO_COMMUNITY.

    No network's answer depends on the others. Leiden and the greedy moves cannot promise that in
    a shared call, and so take one each.
    """
    offsets = np.cumsum([0, *words])
    community = np.full(offsets[-1], NO_COMMUNITY)
    linked = [
        Edges(own.first + offset, own.second + offset, _heeded_weight(own))
        for own, offset in zip(networks, offsets.tolist(), strict=False)
        if len(own)
    ]
    for edges in _shared(linked, spare=offsets[-1]) if algorithm == "louvain" else linked:
        project(cypher, graph := projection_name(), edges)
        (found,) = cypher.rows(f"gds/{algorithm}", graph=graph)
        nodes, communities = np.array(found["nodes"]), np.array(found["communities"])
        is_word = nodes < len(community)
        community[nodes[is_word]] = communities[is_word]
    return np.split(community, offsets[1:])[:-1]


def _heeded_weight(network: Network) -> Floats:
    return network.weight.astype(float) if network.weighted else np.ones(len(network))


def _shared(graphs: Sequence[Edges], spare: int) -> Iterator[Edges]:
    """The graphs side by side, weighted so that each is judged by its own modularity alone.

    Nodes from `spare` on are the PACER, and a loop that pads every call to one total. All sums are
    of whole numbers or halves, and exact, so each gain comes from the same floats in any company.
    """
    path = np.arange(spare, spare + len(PACER) + 1)
    pacer, padded = Edges(path[:-1], path[1:], PACER), path[-1:] + 1
    for first in range(0, len(graphs), NETWORKS_A_CALL):
        parts = [*map(_as_one_share, graphs[first : first + NETWORKS_A_CALL]), pacer]
        rest = SHARES**2 * SHARE_WEIGHT - sum(part.weight.sum() for part in parts)
        padding = Edges(padded, padded, np.array([rest]))
        yield Edges(*map(np.concatenate, zip(*parts, padding, strict=True)))


def _as_one_share(graph: Edges) -> Edges:
    """In one share, the weight that chance gives a pair of nodes is SHARES times too low.

    GDS's Louvain has no resolution to mend that with. Loops, which it counts twice, make each node
    SHARES times as strong, and that comes to the same.
    """
    weight = graph.weight * (SHARE_WEIGHT // graph.weight.sum())
    nodes, ends = np.unique(np.concatenate([graph.first, graph.second]), return_inverse=True)
    loops = np.bincount(ends, np.tile(weight, 2)) * (SHARES - 1) / 2
    return Edges(
        np.concatenate([nodes, graph.first]),
        np.concatenate([nodes, graph.second]),
        np.concatenate([loops, weight]),
    )
