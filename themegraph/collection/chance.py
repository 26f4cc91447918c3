"""Telling real differences from chance, where many are tested at once."""

import numpy as np

from themegraph.arrays import Bools, Floats

FALSE_DISCOVERIES = 0.05  # the expected share of the reported differences that are chance
FEWEST_TESTED = 5  # documents, found or expected; a test's approximation needs so many


def discoveries(p_values: Floats) -> Bools:
    """Tell which results chance hardly explains, by Benjamini and Hochberg's procedure (1995)."""
    ordered = np.sort(p_values)
    limits = FALSE_DISCOVERIES * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)
    return np.asarray(p_values <= ordered[ordered <= limits].max(initial=-1))
