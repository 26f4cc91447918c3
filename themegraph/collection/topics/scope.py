"""Whether a collection needs topics across its documents, or within them."""

import numpy as np

from themegraph.collection.topics.space import Scope, Space


def scope_of(space: Space) -> Scope:
    """Say "within" if the documents are long, and all cover much the same subjects."""
    counts = np.bincount(space.document)
    if len(counts) < 3 or np.median(counts) < 5:
        return "across"
    return "within"
