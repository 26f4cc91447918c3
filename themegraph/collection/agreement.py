"""How far two ways of grouping the same items agree."""

import numpy as np
from numpy.typing import ArrayLike

from themegraph.arrays import Ints


def normalized_mutual_information(one: ArrayLike, other: ArrayLike) -> float:
    """Return 1 for the same groups under any names, and 0 if one says nothing of the other.

    The mutual information is divided by the mean of the two entropies. One group says nothing.
    """
    first, second = (np.unique(groups, return_inverse=True)[1] for groups in (one, other))
    apart = _entropy(first) + _entropy(second)
    together = _entropy(first * (second.max(initial=0) + 1) + second)
    return max(0.0, 2 * (apart - together) / apart) if apart else 0.0


def _entropy(group: Ints) -> float:
    share = np.unique(group, return_counts=True)[1] / len(group)
    return float(-share @ np.log(share))
