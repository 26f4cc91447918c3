"""Where a graph of units falls apart, if its communities must be runs of neighbours.

Edge i is the start of unit i, and the last edge is the end of the last unit. A run of units is
named by the edges at which it starts and ends.
"""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats


class CutChances(NamedTuple):
    """What all the ways of cutting a text say together, for each of several scorings."""

    by_gap: Floats
    """By scoring and inner edge: the chance of a cut."""
    against_whole: Floats
    """By scoring: minus the logarithm of the chance of no cut at all."""


def link_totals(links: Floats) -> Floats:
    """Sum the links from the units before one edge to those before another, in each graph.

    Four of these totals give the sum of the links between any two runs.
    """
    graphs, units, _ = links.shape
    totals = np.zeros((graphs, units + 1, units + 1))
    links.cumsum(axis=1).cumsum(axis=2, out=totals[:, 1:, 1:])
    return totals


def run_modularity(links: Floats) -> Floats:
    """Return each run's part in Newman's modularity, by graph, start and end.

    It is the run's share of all links, less the square of its share of all degrees. A unit's link
    to itself says nothing, and is left out.
    """
    totals = link_totals(links * (1 - np.eye(links.shape[1])))
    totals /= totals[:, -1:, -1:] + 1
    before = totals.diagonal(axis1=1, axis2=2)
    inside = before[:, :, None] + before[:, None, :] - 2 * totals
    degrees_before = totals[:, -1]
    degrees = degrees_before[:, None, :] - degrees_before[:, :, None]
    modularity: Floats = inside - degrees * degrees
    return modularity


def cut_chances(scores: Floats) -> CutChances:
    """Weigh every segmentation by the exponential of the sum of its runs' scores, exactly.

    `scores` is indexed by scoring, start and end. This is the forward-backward algorithm. The
    backward pass is the forward pass of the reversed text, so one loop does both.
    """
    scorings, edges, _ = scores.shape
    by_end = np.concatenate([scores.transpose(2, 1, 0), scores.transpose(1, 2, 0)[::-1, ::-1]], 2)
    up_to = np.zeros((edges, 2 * scorings))  # the log weight of all ways to reach each edge
    for end in range(1, edges):
        np.logaddexp.reduce(up_to[:end] + by_end[end, :end], out=up_to[end])
    forward, backward = up_to[:, :scorings], up_to[::-1, scorings:]
    everything = forward[-1]
    by_gap = np.exp(forward[1:-1] + backward[1:-1] - everything).T
    return CutChances(np.minimum(by_gap, 1), everything - scores[:, 0, -1])
