"""The few matrix idioms that the steps of finding topics share."""

from typing import TypeVar

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints

NO_TOPIC = -1
TINY = 1e-9

Matrix = TypeVar("Matrix", Floats, sparse.csr_array)


def grouping(
    group: Ints, weight: Floats | Ints | Bools | None = None, count: int = 0
) -> sparse.csr_array:
    """Return the matrix that sums rows by their group. A row of a negative group is left out."""
    rows = np.flatnonzero(group >= 0).astype(np.int32)
    weights = (np.ones(len(rows)) if weight is None else weight[rows]).astype(np.float32)
    shape = (max(int(group.max(initial=-1)) + 1, count), len(group))
    return sparse.csr_array((weights, (group[rows].astype(np.int32), rows)), shape)


def scaled_rows(rows: Matrix, factor: Floats) -> Matrix:
    """Return a dense or sparse matrix with each row multiplied by its factor."""
    return sparse.diags_array(factor.astype(np.float32), format="csr") @ rows  # type: ignore[no-any-return]


def unit_rows(rows: Matrix) -> Matrix:
    """Return a dense or sparse matrix with each row of length 1, or of zeros as it was."""
    factor: Floats = 1 / np.sqrt((rows * rows).sum(axis=1) + TINY)
    unit: Matrix = scaled_rows(rows, factor)
    return unit


def renumbered(topic: Ints) -> Ints:
    """Return the topics numbered from 0 without gaps, in the same order. NO_TOPIC stays."""
    used = np.unique(topic[topic != NO_TOPIC])
    return np.where(topic == NO_TOPIC, NO_TOPIC, used.searchsorted(topic))


def looked_up(table: Ints, topic: Ints) -> Ints:
    """Return `table[topic]`, with NO_TOPIC wherever `topic` has it."""
    return np.append(table, NO_TOPIC)[topic]


def parents(part: Ints, topic: Ints) -> Ints:
    """Return the topic that each part lies in, given the part and the topic of each item."""
    parent = np.zeros(part.max(initial=NO_TOPIC) + 1, np.intp)
    parent[part[part != NO_TOPIC]] = topic[part != NO_TOPIC]
    return parent
