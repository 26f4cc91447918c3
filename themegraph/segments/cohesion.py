"""The default segmenter: cuts at headings, and elsewhere where the words change.

Every gap between sentences has a strength. With default options those of strength 1 or more are
cut; one of strength 1/2 is cut when twice as many segments are wanted. So finer segments always
nest in coarser ones.
"""

from collections.abc import Iterable
from math import inf

import numpy as np

from themegraph.arrays import Floats, Ints, on_one_thread
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options
from themegraph.segments.cuts import best_cuts
from themegraph.segments.model import (
    SegmentModel,
    Window,
    chance_of_several_subjects,
    gap_chances,
    shipped_model,
    windows,
)
from themegraph.segments.units import Gap, gap_kinds, heading_levels, section_starts, unit_edges

CHANGE_OF_SUBJECT = 0.71  # a text is left whole unless a change is at least this likely
LONGEST_WHOLE = 3000  # tokens; a longer text is always divided
LONGEST_UNBROKEN = 680  # useful words, or about 1,400 words, in a segment with no paragraph break
LONGEST_SEGMENT = 4000  # tokens in any segment
SECTION_TOKENS = 1600  # under headings, a section gets at most one segment for this many
SHORT_PARAGRAPH = 350  # tokens
BRIDGES = 2  # words that must recur across each gap, for a short paragraph to be plainly whole
MINOR_HEADING = 0.5  # the strength of a heading whose section is too short to stand alone
DIGITS = 6  # chances are rounded, so that ties break by position on every machine


def cohesive_starts(tokens: Tokens, options: Options, model: SegmentModel | None = None) -> Ints:
    """Return the first sentence of each segment, ascending from 0.

    `model` stands in for the shipped one while a new one is measured.
    """
    if tokens.sentences <= 1:
        return np.zeros(1, np.intp)
    model = model or shipped_model(tokens.language)
    if options.segments:
        cuts = _best_first(tokens, model)[: options.segments - 1]
        return np.sort(np.append(cuts, 0))
    factor = 2 ** (options.granularity / 2)
    if factor < 1.5 and len(tokens.blocks) == 1 and _is_short_and_bridged(tokens):
        return np.zeros(1, np.intp)
    chosen = _strengths(tokens, gap_kinds(tokens), model, factor) * factor >= 1
    chosen[0] = True
    return np.flatnonzero(chosen)


def gaps_best_first(tokens: Tokens) -> Ints:
    """Return every sentence but the first, from the best to cut before to the worst."""
    if tokens.sentences <= 1:
        return np.zeros(0, np.intp)
    return _best_first(tokens, shipped_model(tokens.language))


@on_one_thread()
def _best_first(tokens: Tokens, model: SegmentModel) -> Ints:
    kinds = gap_kinds(tokens)
    strength = _strengths(tokens, kinds, model, inf)
    kinds[(kinds == Gap.SENTENCE) & (strength >= 1)] = Gap.PARAGRAPH
    chances = gap_chances(windows(tokens, np.arange(tokens.sentences + 1), model.meanings), model)
    return np.lexsort((-chances.round(DIGITS), -strength[1:], -kinds[1:])) + 1


def _strengths(tokens: Tokens, kinds: Ints, model: SegmentModel, factor: float) -> Floats:
    """The strength of the gap before each sentence. Those under 1 / `factor` may be left at 0."""
    strength = np.zeros(tokens.sentences)
    sections = [*section_starts(tokens, kinds), tokens.sentences]
    headings = sections[1:-1]

    # By section: the most segments that it may get with default options.
    if len(headings) > 1:
        most = np.diff(tokens.first_token[sections]) / SECTION_TOKENS
    else:  # a lone heading is no outline
        most = np.full(len(sections) - 1, 1 if _plainly_whole(tokens, kinds) else inf)
    for section in np.flatnonzero(most * factor >= 1.5).tolist():
        edges = unit_edges(tokens, kinds, sections[section], sections[section + 1])
        if len(edges) > 2:
            strength[edges[1:-1]] = _gap_strengths(tokens, edges, model, factor, most[section])

    if headings:
        strength[kinds == Gap.HEADING] = strength[kinds == Gap.HEADING].clip(MINOR_HEADING)
        all_wanted = 1 <= factor < inf
        ranked = headings if all_wanted else _ranked_headings(tokens, np.array(sections), model)
        strength[ranked] = _by_rank(len(ranked), len(ranked) + 1)
    return strength


def _ranked_headings(tokens: Tokens, sections: Ints, model: SegmentModel) -> list[int]:
    """The sections' headings, highest in the outline first, and then by the change of words."""
    headings = sections[1:-1]
    strength = _gap_strengths(tokens, sections, model, inf, inf)
    ranked: list[int] = headings[np.lexsort((-strength, heading_levels(tokens, headings)))].tolist()
    return ranked


@on_one_thread()
def _gap_strengths(
    tokens: Tokens, edges: Ints, model: SegmentModel, factor: float, most: float
) -> Floats:
    """The strength of each gap between units, if there may be `most` segments by default."""
    strength = np.zeros(len(edges) - 2)
    place, bulk = tokens.first_token[edges], _bulk(tokens, edges)
    runs: Iterable[Window] = windows(tokens, edges, model.meanings)
    divide = True
    if place[-1] - place[0] <= LONGEST_WHOLE:
        runs = list(runs)
        divide = chance_of_several_subjects(runs[0][0], model) >= CHANGE_OF_SUBJECT
    if divide or bulk[-1] > 1 or factor >= 1.5:
        chances = gap_chances(runs, model)
        order, advised = best_cuts(chances, place, bulk, divide, factor)
        strength[np.array(order, np.intp) - 1] = _by_rank(len(order), min(advised + 1, most))
    return strength


def _bulk(tokens: Tokens, edges: Ints) -> Floats:
    """By edge: how much lies before it, as a multiple of the longest segment that is allowed.

    Where a text has no paragraph breaks, segments are all the structure that its reader gets.
    """
    place = tokens.first_token[edges]
    useful = tokens.useful[place[0] : place[-1]]
    words = np.add.reduceat(useful, place[:-1] - place[0], dtype=np.intp)
    unbroken = tokens.block[edges[:-1]] == tokens.block[edges[:-1] - 1]
    share = np.maximum(np.diff(place) / LONGEST_SEGMENT, unbroken * words / LONGEST_UNBROKEN)
    return np.concatenate([[0], share.cumsum()])


def _by_rank(cuts: int, segments: float) -> Floats:
    """The strengths of the best cuts, such that they give this many segments, rounded."""
    return segments / (np.arange(cuts) + 1.5)


def _plainly_whole(tokens: Tokens, kinds: Ints) -> bool:
    """Whether the text only repeats itself, or is a short paragraph that is bridged throughout.

    Most abstracts are the latter, and the model would double the time that they take.
    """
    if tokens.words**2 < len(tokens):  # prose has ten times this vocabulary, by Heaps' law
        return True
    return bool(kinds.max() <= int(Gap.SENTENCE)) and _is_short_and_bridged(tokens)


def _is_short_and_bridged(tokens: Tokens) -> bool:
    """A gap needs no bridge if it has only one sentence on a side."""
    if len(tokens) > SHORT_PARAGRAPH:
        return False
    if tokens.sentences <= 3:
        return True
    used = np.zeros((tokens.sentences, len(tokens.terms)), np.int16)
    used[tokens.sentence, tokens.term] = 1
    so_far = used[:, : tokens.words].cumsum(axis=0)  # by sentence and word
    bridges = ((so_far > 0) & (so_far < so_far[-1])).sum(axis=1)
    return bool(bridges[1:-2].min() >= BRIDGES)
