"""Keeping the topics that users have edited, however the collection's others are redrawn."""

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.collection.topics.assignment import Assignment
from themegraph.collection.topics.matrices import NO_TOPIC

NEW_PASSAGE = -2


def keeping(assignment: Assignment, kept: Ints, codes: int) -> Assignment:
    """Make one topic of the default level from each group of passages, and those like them.

    By passage, `kept` is the number of its group, NO_TOPIC if it is in none, or NEW_PASSAGE if it
    has come since. A finer topic joins the group that has most of its older passages. A code takes
    its passages even from a group.
    """
    coarse, default, fine = (level.copy() for level in assignment)
    is_coded = (default != NO_TOPIC) & (default < codes)
    known, kept = kept != NEW_PASSAGE, np.where(is_coded, NO_TOPIC, kept.clip(NO_TOPIC))
    joins = _majority(assignment.fine, kept, known)
    is_new_part = ~np.isin(assignment.fine, assignment.fine[known])
    joins[is_new_part] = _majority(assignment.default, kept, known)[is_new_part]

    for group in np.unique(kept[kept != NO_TOPIC]).tolist():
        members = (kept == group) | ((joins == group) & (kept == NO_TOPIC))
        whole_parts = members & (joins == group)
        fine[members & ~whole_parts] = _commonest(assignment.fine[whole_parts], fine.max() + 1)
        default[members] = max(default.max() + 1, codes)
        coarse[members] = _commonest(assignment.coarse[members], coarse.max() + 1)
    return Assignment(coarse, default, fine)


def _majority(topic: Ints, kept: Ints, known: Bools) -> Ints:
    """By passage: the group that has most of the known passages of its topic, or NO_TOPIC."""
    winner = np.full(topic.max() + 2, NO_TOPIC)  # the last place is NO_TOPIC's own
    placed = topic != NO_TOPIC
    voters = np.bincount(topic[placed & known], minlength=len(winner))
    for group in np.unique(kept[kept != NO_TOPIC]).tolist():
        votes = np.bincount(topic[placed & (kept == group)], minlength=len(winner))
        winner[2 * votes > voters] = group
    return winner[topic]


def _commonest(topic: Ints, otherwise: int) -> int:
    topic = topic[topic != NO_TOPIC]
    return int(np.bincount(topic).argmax()) if len(topic) else otherwise
