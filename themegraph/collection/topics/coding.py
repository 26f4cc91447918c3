"""Coding passages by a codebook."""

from collections.abc import Callable, Sequence

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.topics.anchors import Anchors
from themegraph.collection.topics.matrices import unit_rows
from themegraph.collection.topics.space import Space
from themegraph.model.codebook import Code

Encode = Callable[[Sequence[str]], Ints]
"""From texts to their vectors, by the encoder that made the passages'."""


def coded(
    anchors: Anchors, plain: Space, free: Ints, codes: Sequence[Code], encode: Encode | None
) -> Ints:
    """Return each anchor's code, or else its free topic, numbered from the last code on."""
    if encode is None:
        return np.where(free < 0, free, free + len(codes))
    names = unit_rows(encode([code.name for code in codes]).astype(np.float32))
    scores = plain.alone.meaning[anchors.passage] @ names.T
    return np.asarray((scores - scores.mean(axis=0)).argmax(axis=1))
