"""Themes: a document's word communities, numbered and labelled."""

import numpy as np

from themegraph.arrays import Ints, by_first_appearance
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
    edges = np.searchsorted(theme[order], np.arange(theme.max(initial=NO_COMMUNITY) + 2))
    themes = []
    for number, members in enumerate(np.split(order, edges)[1:-1]):
        words = [terms[word] for word in members[:WORDS_IN_A_THEME].tolist()]
        themes.append(Theme(id=number, label=", ".join(words[:WORDS_IN_A_LABEL]), words=words))
    return themes


def commonest_theme(part: Ints, theme: Ints, parts: int) -> Ints:
    """By part of the text: its words' most frequent theme (eq. 9), the earliest on a tie.

    `part` and `theme` are indexed by token. A part with no theme in it gets NO_COMMUNITY.
    """
    themed = theme != NO_COMMUNITY
    themes = int(theme.max(initial=0)) + 1
    cell, count = np.unique(
        part[themed].astype(np.int64) * themes + theme[themed], return_counts=True
    )
    cell_part, cell_theme = np.divmod(cell, themes)
    order = np.lexsort((-count, cell_part))
    found, first = np.unique(cell_part[order], return_index=True)
    commonest = np.full(parts, NO_COMMUNITY)
    commonest[found] = cell_theme[order[first]]
    return commonest
