"""The sentences of a document that best show some words, found without parsing it again."""

import re
from bisect import bisect_right
from collections.abc import Collection
from operator import attrgetter

import numpy as np

from themegraph.language.terms import stems_of
from themegraph.model.concordance import Concordance
from themegraph.model.document import Block, Span, Structure

Marks = list[tuple[int, int, str]]
"""Where each stem is: its start, its end, and the stem."""


def find_stems(
    text: str, concordance: Concordance, language: str, span: Span, stems: Collection[str]
) -> Marks:
    """Find where a span of a text has these stems."""
    first, end = np.searchsorted(concordance.start, span)
    words = concordance.word[first:end]
    wanted, found = set(stems), {}
    for word in np.unique(words).tolist():
        if shared := wanted.intersection(stems_of(concordance.terms[word], language)):
            found[word] = min(shared)
    tokens = first + np.flatnonzero(np.isin(words, list(found)))
    columns = (concordance.start, concordance.end, concordance.word)
    rows = zip(*(column[tokens].tolist() for column in columns), strict=True)
    marks = {start: (start, stop, found[word]) for start, stop, word in rows}
    # Numbers and single letters are searchable, but are no useful words and so not in the table.
    if rest := sorted(stem for stem in wanted if len(stem) == 1 or not stem.isalpha()):
        literal = re.compile(rf"(?<![\w'’-])(?:{'|'.join(map(re.escape, rest))})(?![\w-])", re.I)
        for match in literal.finditer(text, *span):
            marks.setdefault(match.start(), (*match.span(), match[0].lower()))
    return sorted(marks.values())


def best_passage(
    concordance: Concordance, structure: Structure, span: Span, marks: Marks, words: int
) -> Span:
    """The sentence in `span` with most of the marked stems, and its neighbours up to `words`."""
    first, end = np.searchsorted(concordance.sentence_start, span).tolist()
    if first == end:
        return span
    marked = np.searchsorted(concordance.sentence_start, [mark[0] for mark in marks], "right") - 1
    distinct = {(sentence, mark[2]) for sentence, mark in zip(marked.tolist(), marks, strict=True)}
    stems = np.bincount([s - first for s, _ in distinct if s >= first], minlength=end - first)
    best = first + int(np.lexsort((-concordance.sentence_score[first:end], -stems))[0])

    voice = _one_voice(structure.blocks, int(concordance.sentence_start[best]), span)
    first, end = np.searchsorted(concordance.sentence_start, voice).tolist()
    lengths = concordance.sentence_words
    after = max(1, int(np.count_nonzero(np.cumsum(lengths[best:end]) <= words)))
    left = words - lengths[best : best + after].sum()
    before = int(np.count_nonzero(np.cumsum(lengths[first:best][::-1]) <= left))
    return sentence_span(concordance, best - before, best + after - 1)


def _one_voice(blocks: list[Block], offset: int, span: Span) -> Span:
    """The stretch of `span` around an offset that no heading, aside or other speaker interrupts."""
    first = last = bisect_right(blocks, offset, key=attrgetter("start")) - 1
    speaker = blocks[first].speaker

    def continues(block: Block) -> bool:
        inside = block.start < span[1] and span[0] < block.end
        return inside and block.kind == "paragraph" and block.speaker == speaker

    while first and continues(blocks[first]) and continues(blocks[first - 1]):
        first -= 1
    while last + 1 < len(blocks) and continues(blocks[last + 1]):
        last += 1
    return max(blocks[first].start, span[0]), min(blocks[last].end, span[1])


def sentence_span(concordance: Concordance, first: int, last: int) -> Span:
    """Return the offsets of a run of sentences."""
    return int(concordance.sentence_start[first]), int(concordance.sentence_end[last])
