"""Leiden's communities of a graph of passages, found by GDS."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.topics.leiden import Communities
from themegraph_cypher.communities import Edges, project, projection_name
from themegraph_cypher.store import Store


@contextmanager
def leiden_in_gds(store: Store) -> Iterator[Communities]:
    """Provide a `Communities` function. One graph at several resolutions is projected once.

    If the work fails, the workers' sweep drops the projection.
    """
    graph = projection_name()
    projected: Edges | None = None

    def communities(
        first: Ints, second: Ints, weight: Floats, resolution: float
    ) -> tuple[list[int], list[int]]:
        nonlocal projected
        if projected and not all(map(np.array_equal, projected, (first, second, weight))):
            store.rows("topics/drop_projection", graph=graph)
        projected = Edges(first, second, weight)
        # The sweep takes any projection that is some seconds old, so this one may have gone too.
        while not (found := store.rows("topics/leiden", graph=graph, gamma=float(resolution))):
            project(store, graph, projected)
        return found[0]["nodes"], found[0]["communities"]

    yield communities
    if projected:
        store.rows("topics/drop_projection", graph=graph)
