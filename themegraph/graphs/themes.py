"""Themes: a document's word communities, numbered and labelled."""

import numpy as np

from themegraph.arrays import Ints, Partition, by_first_appearance, changes
from themegraph.graphs.engine import NO_COMMUNITY
from themegraph.model.analysis import Theme

WORDS_IN_A_LABEL = 3
WORDS_IN_A_THEME = 15


def renumbered(community: Ints) -> Ints:
    """Communities numbered from 0 in order of first appearance, whatever the engine called them."""
    theme = np.full(len(community), NO_COMMUNITY)
    linked = community != NO_COMMUNITY
    theme[linked] = by_first_appearance(community[linked])[1]
    return theme


def describe_themes(terms: list[str], theme: Ints, isf: Ints) -> list[Theme]:
    """Each theme with its most frequent words."""
    order = np.lexsort((-isf, theme))
    by_theme = Partition(theme[order].searchsorted(np.arange(theme.max(initial=NO_COMMUNITY) + 2)))
    themes = []
    for number, members in enumerate(by_theme.split(order.tolist())):
        words = [terms[word] for word in members[:WORDS_IN_A_THEME]]
        themes.append(Theme(id=number, label=", ".join(words[:WORDS_IN_A_LABEL]), words=words))
    return themes


def commonest_theme(part: Ints, theme: Ints, parts: int) -> Ints:
    """By part of the text: its words' most frequent theme (eq. 9), the earliest on a tie.

    `part` and `theme` are indexed by token. A part with no theme in it gets NO_COMMUNITY.
    """
    themed = theme != NO_COMMUNITY
    themes = int(theme.max(initial=0)) + 1
    cells = part[themed].astype(np.int64) * themes + theme[themed]
    cells.sort()
    firsts = changes(cells)
    cell_part, cell_theme = np.divmod(cells[firsts], themes)
    order = np.lexsort((-np.bincount(firsts.cumsum() - 1), cell_part))
    best = order[changes(cell_part)]
    commonest = np.full(parts, NO_COMMUNITY)
    commonest[cell_part[best]] = cell_theme[best]
    return commonest
