"""A second look at the best of a ranking, in the light of how like each other they are.

Texts that are alike tend to answer the same questions (the cluster hypothesis). So one gains if it
is like the leaders, and if its own nearest neighbours did well.
"""

import numpy as np

from themegraph.arrays import Floats, Ints

POOL = 100  # how many of the best are looked at again
NEAREST = 5
SHARPNESS = 4  # a neighbour's say is its likeness to this power
# A text that trails the leader by this much has 1/e of its say. A clear winner so has nearly all of
# it and stays the winner, which matters where a query has one right answer.
LEAD = 0.07


def best_first(scores: Floats, among: Ints, most: int) -> Ints:
    """Return at most so many of these items, best first. A tie goes to the earlier."""
    own = scores[among]
    if len(among) > most:
        contends = own >= np.partition(own, -most)[-most]
        among, own = among[contends], own[contends]
    return among[np.argsort(-own, kind="stable")[:most]]


def like_the_leaders(scores: Floats, likeness: Floats) -> Floats:
    """Return each text's mean likeness to the best ones, itself among them."""
    say = np.exp((scores - scores.max()) / LEAD)
    return np.asarray(likeness.clip(0) @ say / say.sum())


def lent_by_neighbours(scores: Floats, likeness: Floats) -> Floats:
    """Return the mean, over each text's nearest others, of their lead on the last of them all."""
    others = np.where(np.eye(len(scores), dtype=bool), 0, likeness.clip(0)).round(6)
    nearest = np.argsort(-others, axis=1, kind="stable")[:, :NEAREST]
    say = np.take_along_axis(others, nearest, axis=1) ** SHARPNESS
    lead = (scores - scores.min())[nearest]
    return np.asarray((say * lead).sum(axis=1) / say.sum(axis=1).clip(1e-12))
