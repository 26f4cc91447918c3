"""Where a text's layout invites a cut, allows one, or forbids it."""

from enum import IntEnum
from math import sqrt

import numpy as np

from themegraph.arrays import Ints, changes
from themegraph.language.lexicon import Trait
from themegraph.language.tokens import Tokens

LONGEST_PARAGRAPH = 600  # tokens; a longer one has lost its breaks
UNITS = 100  # a text's short paragraphs and sentences are joined into about this many units
UNIT_TOKENS = (6, 80)  # but to no fewer tokens, and to no more
SHORTEST_SECTION = 0.6  # times the root of the text's tokens: 20 in a note, 350 in a handbook


class Gap(IntEnum):
    """What lies before a sentence, from the worst place for a cut to the best."""

    BOUND = 0  # a cut would leave a heading or a number on its own
    SENTENCE = 1
    PARAGRAPH = 2
    HEADING = 3


def gap_kinds(tokens: Tokens) -> Ints:
    """Return the kind of the gap before each sentence."""
    opens_block = changes(tokens.block)
    wordy = tokens.has(Trait.USEFUL | Trait.STOP | Trait.LOWER)
    block_has_words = np.logical_or.reduceat(wordy, tokens.first_token[:-1][opens_block])
    body = block_has_words[opens_block.cumsum() - 1] & ~tokens.in_heading

    kinds = np.where(opens_block, int(Gap.PARAGRAPH), int(Gap.SENTENCE))
    kinds[0] = int(Gap.BOUND)
    if body.all():
        return kinds
    kinds[opens_block & tokens.in_heading] = int(Gap.HEADING)
    kinds[0] = kinds[1:][~body[:-1]] = int(Gap.BOUND)
    end_of_body = len(body) - body[::-1].argmax()
    kinds[end_of_body:] = int(Gap.BOUND)
    return _with_headings_marked(kinds, body, tokens)


def _with_headings_marked(kinds: Ints, body: Ints, tokens: Tokens) -> Ints:
    """A heading's gap lies before any page number or rule that leads up to it."""
    stretch = changes(body).cumsum()
    headed = np.bincount(stretch, tokens.in_heading) > 0
    kinds[headed[stretch] & (kinds == int(Gap.PARAGRAPH))] = int(Gap.HEADING)
    return kinds


def unit_edges(tokens: Tokens, kinds: Ints, first: int, end: int) -> Ints:
    """Return the first sentence of each unit from `first` up to `end`, and then `end`.

    Units are paragraphs, or sentences where breaks are missing. Short ones join the unit before.
    """
    inner = kinds[first + 1 : end]
    opens_unit = inner >= Gap.PARAGRAPH
    paragraph = np.concatenate([[0], opens_unit.cumsum()])  # by sentence
    paragraph_length = np.bincount(paragraph, np.diff(tokens.first_token[first : end + 1]))
    unbroken = (paragraph_length > LONGEST_PARAGRAPH) | (len(paragraph_length) == 1)
    opens_unit |= unbroken[paragraph[1:]] & (inner == Gap.SENTENCE)
    edges = np.concatenate([[first], np.flatnonzero(opens_unit) + first + 1, [end]])

    # Lay a grid on the text. A unit that crosses no line of it joins the unit before.
    place = tokens.first_token[edges]
    step = min(max((place[-1] - place[0]) // UNITS, UNIT_TOKENS[0]), UNIT_TOKENS[1])
    kept = np.ones(len(edges), dtype=bool)
    kept[1:-1] = place[1:-1] // step < place[2:] // step
    return edges[kept]


def heading_levels(tokens: Tokens, sentences: Ints) -> Ints:
    """Return the depth of the first heading at or after each of these sentences."""
    headings = np.flatnonzero(tokens.in_heading)
    blocks = tokens.block[headings[headings.searchsorted(sentences)]]
    return np.array([tokens.blocks[block].level for block in blocks.tolist()])


def section_starts(tokens: Tokens, kinds: Ints) -> list[int]:
    """Return the first sentence, and each heading that leaves no section too short to stand alone.

    A short section joins the next one, unless that is higher in the outline.
    """
    headings = (kinds == int(Gap.HEADING)).nonzero()[0]
    if not len(headings):
        return [0]
    shortest = SHORTEST_SECTION * sqrt(len(tokens))
    places, levels = tokens.first_token[headings], heading_levels(tokens, headings)
    sections = [[0, 0, -1]]  # the first sentence, first token and level of each
    for heading in np.column_stack([headings, places, levels]).tolist():
        (_, place, level), (_, last_place, last_level) = heading, sections[-1]
        if place - last_place >= shortest:
            sections.append(heading)
        elif level < last_level:
            sections[-1] = heading
    if len(sections) > 1 and len(tokens) - sections[-1][1] < shortest:
        sections.pop()
    return [sentence for sentence, _, _ in sections]
