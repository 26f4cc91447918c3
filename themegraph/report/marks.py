"""A text as HTML, with stretches of it marked. Offsets count code points, as Python's do."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import count, takewhile
from operator import attrgetter
from typing import NamedTuple, Protocol

from markupsafe import Markup, escape

from themegraph.model.document import Span


class Highlight(NamedTuple):
    """A stretch of text, and the tags that go around it."""

    start: int
    end: int
    opening: str = "<mark>"
    """HTML, as `closing` is: whatever comes from a user must be escaped already."""
    closing: str = "</mark>"
    anchor: str | None = None
    """An id for the mark, or for its first piece if it has to be cut."""

    @classmethod
    def span(cls, stretch: Span, classes: str, anchor: str) -> "Highlight":
        """Return a mark that is a span with these classes and this id."""
        return cls(*stretch, f'<span class="{classes}">', "</span>", anchor)


Layer = Sequence[Highlight]
"""Marks in reading order, of which no two overlap."""


class Quoted(Protocol):
    """A passage with the places of the words asked about."""

    start: int
    text: str
    matches: list[Span]


def layer_of(marks: Iterable[Highlight]) -> Layer:
    """Of marks that overlap, the earliest stays, or the longest of those that start together."""
    layer: list[Highlight] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        if mark.start < mark.end and (not layer or layer[-1].end <= mark.start):
            layer.append(mark)
    return layer


def marked(text: str, span: Span, layers: Sequence[Layer]) -> Markup:
    """A stretch of the text. Each layer lies inside the one before it, and is cut to fit."""
    return Markup(_html(text, *span, layers))


def with_matches(passage: Quoted) -> Markup:
    """Return a passage as HTML, with its matches marked."""
    marks = (
        Highlight(start - passage.start, end - passage.start) for start, end in passage.matches
    )
    return marked(passage.text, (0, len(passage.text)), [layer_of(marks)])


def _html(text: str, start: int, end: int, layers: Sequence[Layer]) -> str:
    if not layers or start == end:
        return str(escape(text[start:end]))
    layer, *inner = layers
    first = bisect_right(layer, start, key=attrgetter("end"))
    pieces, done = [], start
    for place in takewhile(lambda i: i < len(layer) and layer[i].start < end, count(first)):
        mark = layer[place]
        left, right = max(mark.start, start), min(mark.end, end)
        opening = mark.opening
        if mark.anchor and left == mark.start:
            opening = f'{opening[:-1]} id="{mark.anchor}">'
        pieces += [_html(text, done, left, inner), opening]
        pieces += [_html(text, left, right, inner), mark.closing]
        done = right
    return "".join([*pieces, _html(text, done, end, inner)])
