"""What the segmenter sees in a run of units: in the whole run, at each gap, and in each span.

A unit is a paragraph or a sentence. A span is a run of units that might be one segment.
"""

from itertools import repeat
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.keyphrases.words import common_words
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens

# Rare words tell subjects apart. All words, stop words among them, tell manners of writing apart.
LINKS = ("rare words", "all words")
WIDTHS = np.array([1, 15, 40, 100, 250])  # useful words compared on each side of a gap
COMMON = 3.0  # a word's rarity, -log10(frequency), counts from here
TINY = 1e-9

TRAITS = [
    "length",
    "length if short",
    "length if long",
    "paragraph length",
    "unit length",
    "pronouns",
    "names",
    "reach of the main word",
    "likeness",
]
GAP_FEATURES = [
    *(f"{links}: likeness over {width}" for links in LINKS for width in WIDTHS),
    "length of the unit before",
    "length of the unit after",
    "length of the sentence before",
    "length of the sentence after",
    "opens a paragraph",
    "follows a colon",
    *(f"opens with {pos.name.lower()}" for pos in Pos),
]
SPAN_FEATURES = [
    "segment",
    *(
        f"{links}: {measure}"
        for measure in ("modularity", "modularity by length", "degree", "density", "surplus")
        for links in LINKS
    ),
    "length",
    "length squared",
    "shortness",
    "root of share",
    "share squared",
    "one unit",
    "two units",
    "share if first",
    "share if first, squared",
    "share if last",
    "share if last, squared",
    "whole",
]


class Features(NamedTuple):
    traits: Floats
    """Of the whole run."""
    gaps: Floats
    """By feature and gap. Gap i follows unit i."""
    spans: Floats
    """By feature and span."""
    start: Ints
    """Each span's first unit. Spans are in order of their ends, then of their starts."""
    end: Ints
    """The unit after each span's last."""


def features_of(tokens: Tokens, edges: Ints) -> Features:
    """`edges` holds the first sentence of each of two or more units, and the end of the last."""
    first_token = tokens.first_token[edges]
    inside = slice(first_token[0], first_token[-1])
    length = first_token[1:] - first_token[:-1]
    size = np.add.reduceat(tokens.useful[inside], first_token[:-1] - first_token[0]) + 1.0
    place = np.concatenate([[0], size.cumsum()])
    links, reach = _links(tokens, tokens.term[inside], length, size)
    total = np.zeros((len(LINKS), len(edges), len(edges)))
    links.cumsum(axis=1).cumsum(axis=2, out=total[:, 1:, 1:])

    end, start = np.nonzero(np.tri(len(edges), k=-1, dtype=bool))
    cohesion, likeness = _cohesion(total, size, place, start, end)
    spans = np.concatenate([np.ones((1, len(end))), cohesion, _extents(place, start, end)])
    gaps = np.concatenate([_likeness_across(total, place), _seams(tokens, edges, length)])
    kinds = np.bincount(tokens.pos[inside], minlength=len(Pos)) / length.sum()
    paragraphs = tokens.block[edges[-1] - 1] - tokens.block[edges[0]] + 1
    words, paragraph, unit, likeness = np.log(
        [place[-1], min(length.sum() / paragraphs, 120), length.mean(), likeness]
    )
    shape = [words, min(words, 5.8), max(words, 7.3), paragraph, unit]
    traits = np.array([*shape, kinds[Pos.PRON], kinds[Pos.PROPN], reach, likeness])
    return Features(traits, gaps, spans, start, end)


def _links(tokens: Tokens, term: Ints, length: Ints, size: Floats) -> tuple[Floats, float]:
    """How strongly each two units are linked, and the share of units that the main word is in.

    A link is the cosine of tf-idf vectors, times the roots of both units' sizes. Only terms that
    several units have count: the rest would make a unit with a rich vocabulary look unrelated.
    """
    units = len(length)
    repeated = np.flatnonzero(np.bincount(term) > 1)
    column = np.full(len(tokens.terms), len(repeated))
    column[repeated] = np.arange(len(repeated))
    width = len(repeated) + 1
    cell = np.repeat(np.arange(0, units * width, width), length) + column[term]
    counts = np.bincount(cell, minlength=units * width).reshape(units, width)[:, :-1]
    spread = np.count_nonzero(counts, axis=0)
    weights = np.sqrt(counts) * (np.log1p(units / spread) * (spread > 1))

    useful = int(np.searchsorted(repeated, tokens.words))
    rare = weights[:, :useful] * _rarity(tokens, repeated[:useful])
    products = np.array([rare @ rare.T, weights @ weights.T])
    norm = np.sqrt(products.diagonal(axis1=1, axis2=2)) + TINY
    links = products / (norm[:, :, None] * norm[:, None])
    links[0] **= 0.5  # so that sharing one rare word counts, and sharing many does not swamp it
    links *= np.sqrt(size[:, None] * size)
    return links, spread[:useful].max(initial=0) / units


def _rarity(tokens: Tokens, words: Ints) -> Floats:
    rank_of, rarity = common_words(tokens.language)
    names = map(tokens.terms.__getitem__, words.tolist())
    ranks = np.fromiter(map(rank_of.get, names, repeat(0)), np.intp, len(words))
    weights: Floats = (rarity[ranks] - COMMON).clip(0.3, 3)
    return weights


def _likeness_across(total: Floats, place: Floats) -> Floats:
    """How alike the two sides of each gap are, against the other gaps of the run."""
    gap = np.arange(1, len(place) - 1)
    left = np.maximum(place.searchsorted(place[gap] - WIDTHS[:, None], side="right") - 1, 0)
    right = np.minimum(place.searchsorted(place[gap] + WIDTHS[:, None]), len(place) - 1)
    own = total.diagonal(axis1=1, axis2=2)
    to_left, to_right, over = total[:, left, gap], total[:, gap, right], total[:, left, right]
    here = own[:, None, gap]
    across = to_right - over - here + to_left
    sides = (own[:, left] + here - 2 * to_left) * (own[:, right] + here - 2 * to_right)
    alike = np.sqrt(np.abs(across) / np.sqrt(np.abs(sides) + 1)).reshape(-1, len(gap))
    alike -= alike.sum(axis=1, keepdims=True) / len(gap)
    spread = np.sqrt((alike * alike).sum(axis=1, keepdims=True) / len(gap))
    scores: Floats = alike / (spread + 0.03)
    return scores


def _seams(tokens: Tokens, edges: Ints, length: Ints) -> Floats:
    """What stands just before and just after each gap."""
    sentence = edges[1:-1]
    before, opener, after = tokens.first_token[sentence + np.array([[-1], [0], [1]])]
    last_words = tokens.form[opener - 1].tolist()
    return np.concatenate(
        [
            np.log([length[:-1], length[1:], opener - before, after - opener]),
            [tokens.block[sentence] != tokens.block[sentence - 1]],
            [[tokens.forms[form] in ":：" for form in last_words]],
            tokens.pos[opener] == np.arange(len(Pos))[:, None],
        ]
    )


def _cohesion(
    total: Floats, size: Floats, place: Floats, start: Ints, end: Ints
) -> tuple[Floats, float]:
    """How well each span holds together, and how alike the run's units are on average.

    Summed over a segmentation's spans, the first measure is its modularity.
    """
    own = total.diagonal(axis1=1, axis2=2)
    step = total.diagonal(1, axis1=1, axis2=2)
    loops = np.zeros_like(own)
    (own[:, 1:] + own[:, :-1] - 2 * step).cumsum(axis=1, out=loops[:, 1:])
    degrees = total[:, -1] - loops
    squares = np.concatenate([[0], (size * size).cumsum()])
    weight = degrees[:, -1:] + 1
    mean = weight / (place[-1] ** 2 - squares[-1])

    flat = total.reshape(len(total), -1).take(end * len(place) + start, axis=1)
    within = (own - loops).take(end, axis=1) + (own + loops).take(start, axis=1) - 2 * flat
    degree = ((degrees.take(end, axis=1) - degrees.take(start, axis=1)) / weight) ** 2
    modularity = within / weight - degree
    words = place[end] - place[start]
    expected = mean * (words * words - squares[end] + squares[start])
    density = (within - expected) / (words + 30) / (mean + 0.002)
    surplus = np.log((np.abs(within) + 1) / (expected + 1))
    measures = [modularity, modularity * place[-1] ** 0.5, degree, density, surplus]
    return np.concatenate(measures), mean[0, 0] + 0.001


def _extents(place: Floats, start: Ints, end: Ints) -> Floats:
    """How long each span is, and where."""
    words = place[end] - place[start]
    share, length = words / place[-1], np.log(words + 5)
    first, last = start == 0, end == len(place) - 1
    part = length - length[-len(place) + 1]
    if_first, if_last, units = first * part, last * part, end - start
    return np.array(
        [
            *(length, length * length, 20 / (words + 20), np.sqrt(share), share * share),
            *(units == 1, units == 2),
            *(if_first, if_first * part, if_last, if_last * part, first & last),
        ]
    )
