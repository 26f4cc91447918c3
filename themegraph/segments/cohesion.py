"""The default segmenter: cuts at headings, and elsewhere where the words change.

Every gap between sentences has a strength. With default options those of strength 1 or more are
cut; one of strength 1/2 is cut when twice as many segments are wanted. So finer segments always
nest in coarser ones.
"""

from itertools import pairwise
from math import inf

import numpy as np

from themegraph.arrays import Floats, Ints, on_one_thread
from themegraph.language.tokens import Tokens
from themegraph.model.options import Options
from themegraph.segments.cuts import best_cuts
from themegraph.segments.features import features_of
from themegraph.segments.layout import Gap, gap_kinds, heading_levels, section_starts, unit_edges
from themegraph.segments.model import SegmentModel, shipped_model, span_chances

WINDOW = 200  # units that the model sees at once, which keeps time linear in a text's length
SENTENCE_WINDOW = 64
SECTION_TOKENS = 1600  # under headings, a section gets at most one segment for this many
SHORT_PARAGRAPH = 350  # tokens
BRIDGES = 2  # words that must recur across each gap, for a short paragraph to be plainly whole
MINOR_HEADING = 0.5  # the strength of a heading whose section is too short to stand alone


def cohesive_starts(tokens: Tokens, options: Options, model: SegmentModel | None = None) -> Ints:
    """The first sentence of each segment, ascending from 0."""
    model = model or shipped_model()
    if tokens.sentences <= 1:
        return np.zeros(1, np.intp)
    if options.segments:
        cuts = _weakest_last(tokens, model)[: options.segments - 1]
        return np.sort(np.append(cuts, 0))
    factor = 2 ** (options.granularity / 2)
    chosen = _strengths(tokens, gap_kinds(tokens), model, factor) * factor >= 1
    chosen[0] = True
    return np.flatnonzero(chosen)


def split_long_segments(tokens: Tokens, starts: Ints, max_words: int) -> Ints:
    """These starts, and more, so that no segment of several sentences is over `max_words`.

    Sentences are joined across the most cohesive gaps first, while they fit.
    """
    words = _words_before(tokens)
    if tokens.sentences <= 1 or np.diff(np.take(words, [*starts, -1])).max() <= max_words:
        return starts
    cut = np.ones(tokens.sentences, dtype=bool)
    before, after = list(range(-1, len(cut))), list(range(1, len(words) + 1))
    gaps = _weakest_last(tokens, shipped_model())[::-1]
    for gap in gaps[~np.isin(gaps, starts)].tolist():
        first, end = before[gap], after[gap]
        if words[end] - words[first] <= max_words:
            cut[gap], after[first], before[end] = False, end, first
    return np.flatnonzero(cut)


def _words_before(tokens: Tokens) -> list[int]:
    """Before each sentence, and in all. Speakers' labels and asides count, as a reader's would."""
    if tokens.rules.unspaced:
        return [0, *tokens.sentence_words.cumsum().tolist()]
    text = tokens.document.text
    offsets = [0, *map(tokens.opening, range(1, tokens.sentences)), len(text)]
    words: list[int] = np.cumsum(
        [0, *(len(text[a:b].split()) for a, b in pairwise(offsets))]
    ).tolist()
    return words


@on_one_thread()
def _weakest_last(tokens: Tokens, model: SegmentModel) -> Ints:
    """Every sentence but the first, from the best to cut before to the worst."""
    kinds = gap_kinds(tokens)
    strength = _strengths(tokens, kinds, model, inf)
    kinds[(kinds == Gap.SENTENCE) & (strength >= 1)] = Gap.PARAGRAPH
    local = np.zeros(tokens.sentences)
    for first in range(0, tokens.sentences - 1, SENTENCE_WINDOW):
        edges = np.arange(first, min(first + SENTENCE_WINDOW + 1, tokens.sentences) + 1)
        local[edges[1:-1]] = (model.gaps @ features_of(tokens, edges).gaps).round(6)
    return np.lexsort((-local[1:], -strength[1:], -kinds[1:])) + 1


def _strengths(tokens: Tokens, kinds: Ints, model: SegmentModel, factor: float) -> Floats:
    """The strength of the gap before each sentence. Those under 1 / `factor` may be left at 0."""
    strength = np.zeros(tokens.sentences)
    sections = [*section_starts(tokens, kinds), tokens.sentences]
    if len(sections) > 3:
        most = np.diff(tokens.first_token[sections]) / SECTION_TOKENS
    else:  # a lone heading is no outline
        most = np.full(len(sections) - 1, 1 if _plainly_whole(tokens, kinds) else inf)
    for section in np.flatnonzero(most * factor >= 1.5).tolist():
        edges = unit_edges(tokens, kinds, sections[section], sections[section + 1])
        strength[edges[:-1]] = _unit_strengths(tokens, edges, model, factor, most[section])
    if len(sections) > 2:
        strength[kinds == Gap.HEADING] = strength[kinds == Gap.HEADING].clip(MINOR_HEADING)
        all_wanted = 1 <= factor < inf
        ranked = sections[1:-1] if all_wanted else _ranked(tokens, np.array(sections), model)
        strength[ranked] = _by_rank(len(ranked), len(ranked) + 1)
    return strength


def _ranked(tokens: Tokens, sections: Ints, model: SegmentModel) -> list[int]:
    """The sections' headings, highest in the outline first, and then by the change of words."""
    headings = sections[1:-1]
    strength = _unit_strengths(tokens, sections, model, inf, inf)[1:]
    ranked: list[int] = headings[np.lexsort((-strength, heading_levels(tokens, headings)))].tolist()
    return ranked


@on_one_thread()
def _unit_strengths(
    tokens: Tokens, edges: Ints, model: SegmentModel, factor: float, most: float
) -> Floats:
    """The strength of the gap before each unit, if there may be `most` segments by default."""
    strength, place = np.zeros(len(edges) - 1), tokens.first_token[edges]
    first = 0
    while first < len(strength) - 1:
        end = first + WINDOW if len(strength) - first > WINDOW * 5 // 4 else len(strength)
        features = features_of(tokens, edges[first : end + 1])
        chances, _ = span_chances(model.scores(features), features.start, features.end)
        order, advised = best_cuts(chances, place[first : end + 1], max(factor, 1))
        wanted = min(advised + 1, most * (place[end] - place[first]) / (place[-1] - place[0]))
        strength[first + 1 : end] = 0
        strength[np.array(order, np.intp) + first] = _by_rank(len(order), wanted)
        # The next window opens where a segment does, so that it sees that segment whole.
        late = [cut for cut in order[:advised] if cut >= WINDOW // 2]
        first = end if end == len(strength) else first + max(late, default=WINDOW * 3 // 4)
    return strength


def _by_rank(cuts: int, segments: float) -> Floats:
    """The strengths of the best cuts, such that they give this many segments, rounded."""
    return segments / (np.arange(cuts) + 1.5)


def _plainly_whole(tokens: Tokens, kinds: Ints) -> bool:
    """Whether the text only repeats itself, or is a short paragraph that is bridged throughout.

    Most abstracts are the latter, and the model would double the time that they take.
    """
    if tokens.words**2 < len(tokens):  # prose has ten times this vocabulary, by Heaps' law
        return True
    if len(tokens) > SHORT_PARAGRAPH or kinds.max() > Gap.SENTENCE:
        return False
    used = np.zeros((tokens.sentences, len(tokens.terms)), np.int16)
    used[tokens.sentence, tokens.term] = 1
    so_far = used[:, : tokens.words].cumsum(axis=0)
    bridges = ((so_far > 0) & (so_far < so_far[-1])).sum(axis=1)
    return bool(bridges[1:-2].min(initial=BRIDGES) >= BRIDGES)
