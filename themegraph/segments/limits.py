"""Hard limits on a segment's size: cutting those that pass one, at the least harmful places.

A segment that is too long is taken apart into atoms, each of which fits: its sentences, or failing
that their lines, clauses, words and characters. The atoms are then joined again, across the most
cohesive gaps first, while they fit. Size is always measured on the text itself, so a limit holds
for any way of counting.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise

import regex

from themegraph.errors import InputError
from themegraph.language.tokens import Tokens
from themegraph.segments.cohesion import gaps_best_first
from themegraph.segments.sizes import Limit, gauge_of

Gauge = Callable[[int, int], float]
"""How much of the tightest limit the text between two offsets takes. It fits up to 1."""

_BREAKS = [
    re.compile(pattern)
    for pattern in (
        r"\n(?:[^\S\n]*+\n)++",  # paragraphs
        r"[\r\n]++",  # lines, and so the rows of a table
        r"(?:\t|[.!?]\s|[。！？])\s*+",  # cells, and the sentences in them
        r"(?:[,;:]\s|\s[-–]\s|[—，、；：])\s*+",  # clauses
        r"\s++",  # words
        r"[!-/:-@\[-`{-~]++",  # the parts of a URL, or of minified code
    )
]
"""What a cut may follow within a sentence or an aside, from the best to the worst."""
_GRAPHEME = regex.compile(r"\X")


def within_limits(tokens: Tokens, starts: list[int], limits: Sequence[Limit]) -> list[int]:
    """Return the offsets at which segments start, with more added until none passes a limit."""
    gauge = gauge_of(tokens, limits)
    spans = pairwise([*starts, len(tokens.document.text)])
    overlong = [span for span in spans if gauge(*span) > 1]
    if not overlong:
        return starts
    cutter = _Cutter(tokens, gauge)
    return sorted({*starts, *chain.from_iterable(cutter.cuts(*span) for span in overlong)})


class _Cutter:
    """Cuts the overlong segments of one document."""

    def __init__(self, tokens: Tokens, gauge: Gauge) -> None:
        self._text, self._gauge = tokens.document.text, gauge
        self._sentences = [0, *map(tokens.opening, range(1, tokens.sentences))]
        self._words: list[int] = tokens.start.tolist()
        self._asides = [
            block.start
            for before, block in pairwise(tokens.structure.blocks)
            if block.kind == "aside" != before.kind
        ]
        # By offset: when a gap is closed. Those inside a sentence have 0. Before them come those
        # after a heading, which so keeps some of its text, and after them the other sentences'.
        in_heading = tokens.in_heading.tolist()
        self._turn = {
            self._sentences[sentence]: -1 if in_heading[sentence - 1] else turn
            for turn, sentence in enumerate(gaps_best_first(tokens)[::-1].tolist(), start=1)
        }

    def cuts(self, start: int, end: int) -> Iterator[int]:
        """Yield the start of each part of a segment."""
        edges = self._joined([*self._atoms(start, end), end])
        for part in pairwise(edges):  # Each is measured, in case the allowance was too small.
            yield from self._atoms(*part)

    def _atoms(self, start: int, end: int) -> Iterator[int]:
        """The starts of the largest parts of a stretch that fit."""
        if self._gauge(start, end) <= 1:
            yield start
        else:
            cuts = next(filter(None, self._breaks(start, end)))
            for part in pairwise([start, *cuts, end]):
                yield from self._atoms(*part)

    def _breaks(self, start: int, end: int) -> Iterator[list[int]]:
        """Each kind of place inside a stretch at which it could be cut, the best kind first."""

        def inside(offsets: list[int]) -> list[int]:
            return offsets[bisect_right(offsets, start) : bisect_left(offsets, end)]

        text = self._text
        yield inside(self._sentences)
        yield inside(self._asides)
        # White space stays with the words beside it, unless that alone is too much.
        first, last = end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())
        for pattern in _BREAKS:
            yield [mark.end() for mark in pattern.finditer(text, first, last) if mark.end() < last]
        yield inside(self._words)
        if end - start == 1:
            raise InputError(
                "invalid_option",
                f"The limit on a segment's size leaves no room for even the character "
                f"{text[start]!r}, at offset {start}. Raise it.",
            )
        middle = (start + end) // 2
        whole = _GRAPHEME.match(text, middle - 1, end).end()
        yield [whole if whole - middle < (end - middle + 1) // 2 else middle]

    def _joined(self, edges: list[int]) -> list[int]:
        """The edges that are left once atoms are joined.

        To measure at every join would take time with the square of the limit. So a join is first
        taken to add twice its smaller part, which allows for the tokens that a seam can make.
        """
        # By edge: its neighbours among those that are left, and the size of the part after it.
        before, after = list(range(-1, len(edges) - 1)), list(range(1, len(edges) + 1))
        size = [self._gauge(*atom) for atom in pairwise(edges)]
        closed = set()
        for gap in sorted(range(1, len(size)), key=lambda gap: self._turn.get(edges[gap], 0)):
            first, end = before[gap], after[gap]
            together = size[first] + size[gap] + min(size[first], size[gap])
            if together >= 1:
                together = self._gauge(edges[first], edges[end])
            if together <= 1:
                size[first], after[first], before[end] = together, end, first
                closed.add(gap)
        return [edge for number, edge in enumerate(edges) if number not in closed]
