"""A graph of a text's units, linked by the words that they share, and measures on its runs."""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.frequencies import common_words
from themegraph.language.tokens import Tokens

# Rare words tell subjects apart. All words, stop words among them, tell manners of writing apart.
KINDS = ("rare words", "all words")
WIDTHS = (1, 15, 40, 100, 250)  # useful words compared on each side of a gap
RARITY = (3.3, 6.0)  # as -log10(frequency); a word weighs what it has over 3, within these
ACROSS = [
    *(f"{kind}: likeness over {width}" for kind in KINDS for width in WIDTHS),
    *(f"{KINDS[0]}: links over {width}" for width in WIDTHS),
]
WITHIN = [
    *(
        f"{kind}: {measure}"
        for measure in ("modularity", "modularity by length", "degree", "surplus")
        for kind in KINDS
    ),
    f"{KINDS[0]}: density",
]


class Links(NamedTuple):
    """Edge i is the start of unit i. The last edge is the end of the last unit."""

    total: Floats
    """By kind and two edges: the sum of the links from the units before one to those before the
    other. Four of these give the sum between any two runs of units."""
    place: Floats
    """The useful words before each edge."""
    reach: float
    """The share of units that have the most widespread word."""


def links_of(tokens: Tokens, first_token: Ints) -> Links:
    """A link is the cosine of two units' tf-idf vectors, times the roots of both their sizes.

    Only terms that several units have count, or a rich vocabulary would make a unit look alien.
    """
    inside, units = slice(first_token[0], first_token[-1]), len(first_token) - 1
    terms, counts = _repeated_terms(tokens.term[inside], first_token[1:] - first_token[:-1])
    spread = np.count_nonzero(counts, axis=0)
    weights = np.sqrt(counts) * (np.log1p(units / spread) * (spread > 1))
    useful = int(terms.searchsorted(tokens.words))
    rare = weights[:, :useful] * _rarity(tokens, terms[:useful])

    products = np.array([rare @ rare.T, weights @ weights.T])
    norm = np.sqrt(products.diagonal(axis1=1, axis2=2)) + 1e-9
    links = products / (norm[:, :, None] * norm[:, None])
    links[0] **= 0.5  # so that sharing one rare word counts, and sharing many does not swamp it
    size = np.add.reduceat(tokens.useful[inside], first_token[:-1] - first_token[0]) + 1.0
    links *= np.sqrt(size[:, None] * size)
    total = np.zeros((len(KINDS), units + 1, units + 1))
    links.cumsum(axis=1).cumsum(axis=2, out=total[:, 1:, 1:])
    place = np.concatenate([[0], size.cumsum()])
    return Links(total, place, spread[:useful].max(initial=0) / units)


def _repeated_terms(term: Ints, length: Ints) -> tuple[Ints, Ints]:
    """The terms that occur twice or more, ascending, and their counts in each unit."""
    uses = np.bincount(term)
    repeated = (uses > 1).nonzero()[0]
    width = len(repeated) + 1  # the last column takes all other terms
    column = np.full(len(uses), width - 1)
    column[repeated] = np.arange(width - 1)
    cell = np.arange(0, len(length) * width, width).repeat(length) + column.take(term)
    return repeated, np.bincount(cell, minlength=len(length) * width).reshape(-1, width)[:, :-1]


def _rarity(tokens: Tokens, words: Ints) -> Floats:
    rank_of, rarity = common_words(tokens.language)
    names = map(tokens.terms.__getitem__, words.tolist())
    ranks = np.fromiter(map(rank_of.get, names, repeat(0)), np.intp, len(words))
    weights: Floats = rarity[ranks].clip(*RARITY) - 3
    return weights


def across_gaps(links: Links) -> Floats:
    """How alike each gap's two sides are, against the other gaps and in absolute terms."""
    total, place, _ = links
    gap, width = np.arange(1, len(place) - 1), np.array(WIDTHS)[:, None]
    left = np.maximum(place.searchsorted(place[gap] - width, side="right") - 1, 0)
    right = np.minimum(place.searchsorted(place[gap] + width), len(place) - 1)
    own = total.diagonal(axis1=1, axis2=2)
    here, to_left, to_right = own[:, None, gap], total[:, left, gap], total[:, gap, right]
    across = np.abs(to_left + to_right - here - total[:, left, right])
    sides = (own[:, left] + here - 2 * to_left) * (own[:, right] + here - 2 * to_right)

    alike = np.sqrt(across / np.sqrt(np.abs(sides) + 1)).reshape(-1, len(gap))
    alike -= alike.sum(axis=1, keepdims=True) / len(gap)
    deviation = np.sqrt((alike * alike).sum(axis=1, keepdims=True) / len(gap))
    pairs = (place[gap] - place[left]) * (place[right] - place[gap])
    return np.concatenate([alike / (deviation + 0.03), np.log(100 * across[0] / pairs + 0.05)])


def within_spans(links: Links, start: Ints, end: Ints) -> tuple[Floats, float]:
    """How well each span holds together, and the mean link of rare words per pair of words.

    Summed over a segmentation's spans, the first measure is its modularity.
    """
    total, place, _ = links
    own, beside = (total.diagonal(offset, axis1=1, axis2=2) for offset in (0, 1))
    loops = np.zeros_like(own)  # a unit's link to itself says nothing, and is taken out
    (own[:, 1:] + own[:, :-1] - 2 * beside).cumsum(axis=1, out=loops[:, 1:])
    degrees = total[:, -1] - loops
    squares = np.concatenate([[0], ((place[1:] - place[:-1]) ** 2).cumsum()])
    weight = degrees[:, -1:] + 1
    mean = weight / (place[-1] ** 2 - squares[-1])

    corner = total.reshape(len(total), -1).take(end * len(place) + start, axis=1)
    within = (own - loops).take(end, axis=1) + (own + loops).take(start, axis=1) - 2 * corner
    degree = ((degrees.take(end, axis=1) - degrees.take(start, axis=1)) / weight) ** 2
    modularity = within / weight - degree
    words = place[end] - place[start]
    expected = mean * (words * words - squares[end] + squares[start])
    density = (within - expected)[:1] / (words + 30) / (mean[0] + 0.002)
    surplus = np.log((np.abs(within) + 1) / (expected + 1))
    measures = [modularity, modularity * place[-1] ** 0.5, degree, surplus, density]
    return np.concatenate(measures), mean[0, 0]
