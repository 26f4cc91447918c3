"""What the segmenter sees in a run of units: in the whole run, at each gap, and in each span.

A unit is a paragraph or a sentence. A span is a run of units that might be one segment. No feature
names a word, so every language has them all.
"""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.segments.links import ACROSS, WITHIN, Links, across_gaps, links_of, within_spans

SHORT, LONG = 330, 1500  # useful words in a text
FULL_PARAGRAPH = 120  # tokens; a longer one tells no more about the kind of text
NEAR, FAR = 30, 100  # useful words between two uses of one word
STRETCHES = {"first 4": (0, 4), "first 15": (0, 15), "last 15": (-15, 0)}  # around a gap
USES = ("just used", "soon used again", "starting a chain", "frequent", "main")

TRAITS = [
    "length",
    "length if short",
    "length if long",
    "paragraph length",
    "unit length",
    "likeness",
    "unevenness of units",
    "pronouns",
    "names",
    "reach of the main word",
]
GAP_FEATURES = [
    *ACROSS,
    *(f"{stretch} words: {use}" for use in USES for stretch in STRETCHES),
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
    *WITHIN,
]


class SegmentFeatures(NamedTuple):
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


def features_of(tokens: Tokens, edges: Ints) -> SegmentFeatures:
    """`edges` holds the first sentence of each of two or more units, and the end of the last."""
    first_token = tokens.first_token[edges]
    links = links_of(tokens, first_token)
    end, start = np.tri(len(edges), k=-1, dtype=bool).nonzero()
    cohesion, likeness = within_spans(links, start, end)
    gaps = [across_gaps(links), _chains(tokens, first_token), _seams(tokens, edges)]
    spans = np.concatenate([_extents(links.place, start, end), cohesion])
    traits = _traits(tokens, edges, links, likeness)
    return SegmentFeatures(traits, np.concatenate(gaps), spans, start, end)


def _traits(tokens: Tokens, edges: Ints, links: Links, likeness: float) -> Floats:
    first_token, words = tokens.first_token[edges], links.place[-1]
    length = first_token[-1] - first_token[0]
    kinds = np.bincount(tokens.pos[first_token[0] : first_token[-1]], minlength=len(Pos)) / length
    paragraphs = tokens.block[edges[-1] - 1] - tokens.block[edges[0]] + 1
    paragraph, unit = min(length / paragraphs, FULL_PARAGRAPH), length / (len(edges) - 1)
    sizes = [words, min(words, SHORT), max(words, LONG), paragraph, unit, likeness + 0.001]
    unevenness = np.log(unit / (first_token[1:] - first_token[:-1])).sum() / (len(edges) - 1)
    return np.array([*np.log(sizes), unevenness, kinds[Pos.PRON], kinds[Pos.PROPN], links.reach])


def _chains(tokens: Tokens, first_token: Ints) -> Floats:
    """How the words around each gap are used elsewhere, against the words of the whole run.

    A new segment opens by naming the text's main subject again, and words that it will go on using.
    """
    token = tokens.useful[first_token[0] : first_token[-1]].nonzero()[0] + first_token[0]
    word, words = tokens.term.take(token), len(token)
    place = np.sort(word.astype(np.int64) * words + np.arange(words)) % max(words, 1)
    in_order = word.take(place)
    distance = np.where(in_order[1:] == in_order[:-1], place[1:] - place[:-1], np.inf)
    since, until = np.full((2, words), np.inf)
    since[place[1:]] = until[place[:-1]] = distance
    uses = np.bincount(word).take(word)
    most = uses.max(initial=1)
    starting = (since > FAR) & (until < 2 * NEAR)
    frequency = np.log(uses) / np.log(most + 1)
    marks = np.array([since < NEAR, until < NEAR, starting, frequency, uses >= 0.6 * most])

    total = np.zeros((len(USES), words + 1))
    marks.cumsum(axis=1, out=total[:, 1:])
    bounds = np.array([*STRETCHES.values()]).T[:, :, None]
    first, end = (token.searchsorted(first_token[1:-1]) + bounds).clip(0, words)
    expected = total[:, -1:, None] / max(words, 1) * (end - first)
    surplus: Floats = total[:, end] - total[:, first] - expected
    return surplus.reshape(-1, len(first_token) - 2)


def _seams(tokens: Tokens, edges: Ints) -> Floats:
    """What stands just before and just after each gap."""
    sentence = edges[1:-1]
    around = [edges[:-2], edges[2:], sentence - 1, sentence + 1]
    opener = tokens.first_token[sentence]
    return np.concatenate(
        [
            np.log(np.abs(tokens.first_token.take(around) - opener)),
            [tokens.block[sentence] != tokens.block[sentence - 1]],
            [[tokens.forms[form] in ":：" for form in tokens.form[opener - 1].tolist()]],
            tokens.pos[opener] == np.arange(len(Pos))[:, None],
        ]
    )


def _extents(place: Floats, start: Ints, end: Ints) -> Floats:
    """How long each span is, and where."""
    words, units = place[end] - place[start], end - start
    share, length = words / place[-1], np.log(words + 5)
    first, last = start == 0, end == len(place) - 1
    log_share = length - np.log(place[-1] + 5)
    if_first, if_last = first * log_share, last * log_share
    return np.array(
        [
            *(units > 0, length, length * length, 20 / (words + 20), np.sqrt(share), share * share),
            *(units == 1, units == 2),
            *(if_first, if_first * log_share, if_last, if_last * log_share, first & last),
        ]
    )
