"""A document's passages: the runs of sentences that topics and search work on."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from themegraph.arrays import Ints

MOST_WORDS = 200  # about what the encoder reads
FEWEST_WORDS = 40  # a paragraph that is shorter says too little to be a passage by itself

PassageRecords = NDArray[Any]
"""An array of PASSAGE. Its bytes are what the store keeps."""

PASSAGE = np.dtype(
    [("start", "<i4"), ("end", "<i4"), ("segment", "<i4"), ("words", "<i4"), ("fingerprint", "<i8")]
)


class Sentences(Protocol):
    """Where a document's sentences are. A Concordance and Tokens both say so."""

    @property
    def sentence_start(self) -> Ints:
        """The offset at which each sentence starts."""

    @property
    def sentence_end(self) -> Ints:
        """The offset at which each sentence ends."""

    @property
    def sentence_words(self) -> Ints:
        """How many words each sentence has."""


@dataclass(frozen=True)
class Cut:
    """One passage. A document's passages cover its text without gap or overlap."""

    start: int
    end: int
    segment: int
    """The number of the segment that it lies in."""
    words: int
    wording: str
    """Its sentences without what stands between them, such as asides. The encoder reads this."""


def passages_of(text: str, sentences: Sentences, segment_starts: Sequence[int]) -> list[Cut]:
    """Cut a document into passages, given the offset at which each of its segments starts.

    A segment of up to MOST_WORDS words is one passage. A longer one is cut between paragraphs,
    and a paragraph that is still too long is cut between sentences, into even parts. A limit on
    segments can part a sentence, or leave a segment with none. Its passage then has no wording.
    """
    starts, ends = sentences.sentence_start.tolist(), sentences.sentence_end.tolist()
    before = np.append(0, sentences.sentence_words.cumsum())  # words before each sentence
    limits = [*segment_starts[1:], len(text)]
    passages = []
    for segment, (start, limit) in enumerate(zip(segment_starts, limits, strict=True)):
        first, end = bisect_right(ends, start), bisect_left(starts, limit)
        cuts = [first, end]
        if before[end] - before[first] > MOST_WORDS:
            breaks = [
                at for at in range(first + 1, end) if _is_break(text, ends[at - 1], starts[at])
            ]
            paragraphs = pairwise(_joined(before, first, breaks, end))
            cuts = [*(at for run in paragraphs for at in _even_parts(before, *run)), end]
        openings = [_opening(text, ends[at - 1], starts[at]) for at in cuts[1:-1]]
        offsets = [start, *openings, limit]
        for (one, other), span in zip(pairwise(cuts), pairwise(offsets), strict=True):
            whole = [(starts[at], ends[at]) for at in range(one, other)]
            parts = [text[max(a, start) : min(b, limit)] for a, b in whole]
            share = sum(map(len, parts)) / max(sum(b - a for a, b in whole), 1)
            words = round(share * int(before[other] - before[one]))
            passages.append(Cut(*span, segment, words, " ".join(parts)))
    return passages


def _is_break(text: str, start: int, end: int) -> bool:
    """Whether this gap between two sentences has a blank line. One line end may be a wrap."""
    return text.count("\n", start, end) > 1


def _joined(before: Ints, first: int, breaks: list[int], end: int) -> list[int]:
    """The breaks to cut at, and both ends. A short paragraph, or a heading, joins the next one."""
    cuts = [first]
    for at in breaks:
        if min(before[at] - before[cuts[-1]], before[end] - before[at]) >= FEWEST_WORDS:
            cuts.append(at)
    return [*cuts, end]


def _even_parts(before: Ints, first: int, end: int) -> list[int]:
    """The first sentence of each part of a run. Only a single sentence can be too long."""
    words = before[end] - before[first]
    if words <= MOST_WORDS or end - first == 1:
        return [first]
    parts = -(-words // MOST_WORDS)
    aim = before[first] + words * (parts // 2) / parts
    middle = first + 1 + int(np.abs(before[first + 1 : end] - aim).argmin())
    return _even_parts(before, first, middle) + _even_parts(before, middle, end)


def _opening(text: str, start: int, end: int) -> int:
    """Where to cut a gap between sentences: before a speaker's label or a bullet on the line."""
    return text.rfind("\n", start, end) + 1 or end
