"""How alike each two units of a text are, in several senses.

A unit is a paragraph, a sentence or a few short turns. Each sense makes a weighted graph whose
nodes are the units, and each weight is a cosine.
"""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.frequencies import common_words
from themegraph.language.tokens import Tokens
from themegraph.segments.word_vectors import word_vectors

WORD_GRAPHS = ("rare words", "all words", "vocabulary")
"""Rare words that recur tell subjects apart. All words, stop words among them, tell manners of
writing apart. The vocabulary counts words that occur once as well, so a rich text scores low."""

MEANING_GRAPHS = ("meaning", "own meaning")
"""These need word vectors. A unit's own meaning is what is left once the text's is taken out."""

RARITY = (3.3, 6.0)  # as -log10(frequency); a word weighs what it has over 3, within these
TINY = 1e-9  # keeps a unit without words from a division by zero


class UnitGraphs(NamedTuple):
    """The graphs of a run of units."""

    names: tuple[str, ...]
    likeness: Floats
    """By graph, unit and unit."""
    size: Floats
    """By unit: its useful words, and one more so that none is empty."""
    reach: float
    """The share of the units that have the most widespread useful word."""


class _TermCounts(NamedTuple):
    """Each term of each unit once, ordered by unit. These index every array but `terms`."""

    unit: Ints
    column: Ints
    """The term's place in `terms`."""
    uses: Ints
    terms: Ints
    """The distinct terms, ascending, so that the useful words come first."""


def unit_graphs(tokens: Tokens, first_token: Ints, meanings: bool) -> UnitGraphs:
    """Compare the units that start at `first_token`, whose last item is the end of the last unit.

    The graphs of meaning are added if `meanings` is true, for which the language needs vectors.
    """
    units = len(first_token) - 1
    counts = _term_counts(tokens, first_token)
    words = int(counts.terms.searchsorted(tokens.words))
    useful = counts.column < words
    size = np.bincount(counts.unit, counts.uses * useful, units) + 1.0

    # By term.
    ranks = _frequency_ranks(tokens, counts.terms[:words])
    rarity = np.zeros(len(counts.terms))
    rarity[:words] = common_words(tokens.language).rarity[ranks].clip(*RARITY) - 3
    spread = np.bincount(counts.column)
    idf = np.log1p(units / spread)

    # By unit and term. Only a term that several units have can link two of them.
    shared = spread > 1
    frequency = np.sqrt(counts.uses)
    matrix = np.zeros((units, shared.sum() + 1))  # the last column takes all other terms
    column = np.where(shared, shared.cumsum() - 1, -1)
    matrix[counts.unit, column[counts.column]] = frequency
    matrix = matrix[:, :-1]
    shared_words = np.count_nonzero(shared[:words])
    vocabulary = matrix[:, :shared_words] * rarity[shared][:shared_words]

    # The root lets one rare word in common count, and keeps many from swamping it.
    rare_words = np.sqrt(_cosines(vocabulary * idf[shared][:shared_words]))
    all_words = _cosines(matrix * idf[shared])
    length = np.sqrt(np.bincount(counts.unit, counts.uses * rarity[counts.column] ** 2, units))
    vocabulary /= length[:, None] + TINY
    whole_vocabulary = vocabulary @ vocabulary.T
    np.fill_diagonal(whole_vocabulary, 1)

    names: tuple[str, ...] = WORD_GRAPHS
    graphs = [rare_words, all_words, whole_vocabulary]
    if meanings:
        weight = frequency * (idf * np.sqrt(rarity))[counts.column]
        meaning = _meanings(tokens.language, ranks, counts, weight, units)
        names += MEANING_GRAPHS
        graphs += [meaning @ meaning.T, _cosines(meaning - size @ meaning / size.sum())]
    return UnitGraphs(names, np.array(graphs), size, spread[:words].max(initial=0) / units)


def _term_counts(tokens: Tokens, first_token: Ints) -> _TermCounts:
    term = tokens.term[first_token[0] : first_token[-1]]
    present = np.bincount(term) > 0
    terms = np.flatnonzero(present)
    column = (present.cumsum() - 1)[term]
    unit = np.arange(len(first_token) - 1).repeat(first_token[1:] - first_token[:-1])
    cells, uses = np.unique(unit * len(terms) + column, return_counts=True)
    return _TermCounts(cells // len(terms), cells % len(terms), uses, terms)


def _frequency_ranks(tokens: Tokens, words: Ints) -> Ints:
    """Each word's rank among the language's common words, or 0."""
    spellings = map(tokens.terms.__getitem__, words.tolist())
    ranks = map(common_words(tokens.language).ranks.get, spellings, repeat(0))
    return np.fromiter(ranks, np.intp, len(words))


def _meanings(
    language: str, ranks: Ints, counts: _TermCounts, weight: Floats, units: int
) -> Floats:
    """By unit: the direction of the weighted sum of its useful words' vectors."""
    table = word_vectors(language)
    assert table is not None
    by_word = np.zeros((units, len(ranks) + 1))  # the last column takes all other terms
    by_word[counts.unit, np.minimum(counts.column, len(ranks))] = weight
    return _directions(by_word[:, :-1] @ table[ranks].astype(float))


def _directions(vectors: Floats) -> Floats:
    length = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    directions: Floats = vectors / (length[:, None] + TINY)
    return directions


def _cosines(vectors: Floats) -> Floats:
    products = vectors @ vectors.T
    length = np.sqrt(products.diagonal()) + TINY
    cosines: Floats = products / length / length[:, None]
    return cosines
