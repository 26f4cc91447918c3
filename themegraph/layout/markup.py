"""A stretch of a text with its links and its code fences put back."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter

from themegraph.model.document import Wrapping


def marked_up(text: str, wrappings: Sequence[Wrapping], start: int, end: int) -> str:
    """Return `text[start:end]` as Markdown. A part of a link or of code is wrapped by itself."""
    first = bisect_right(wrappings, start, key=attrgetter("end"))
    parts, done = [], start
    for wrapping in wrappings[first : bisect_left(wrappings, end, key=attrgetter("start"))]:
        opening = max(wrapping.start, start)
        if inside := text[opening : min(wrapping.end, end)].rstrip():
            parts += [text[done:opening], wrapping.opening, inside, wrapping.closing]
            done = opening + len(inside)
    return "".join([*parts, text[done:end]])
