"""The headings that a stretch of a text stands under."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter, itemgetter

from themegraph.model.document import Block, Span, Structure

LONGEST_HEADING = 200  # characters; every segment under a heading repeats it


def headings_of(text: str, structure: Structure, spans: Sequence[Span]) -> list[list[str]]:
    """Return the headings over each of these rising spans, from the top one down.

    They are those over its first text, so the ones that it opens with are among them.
    """
    headings = [block for block in structure.blocks if block.kind == "heading"]
    if not headings:
        return [[] for _ in spans]
    paths: list[list[str]] = [[]]  # before any heading, and then after each
    over: dict[int, str] = {}  # by level
    for heading in headings:
        over = {level: words for level, words in over.items() if level < heading.level}
        over[heading.level] = _wording(text, heading, structure.muted)
        paths.append([words for words in over.values() if words])
    # Badges or a list of links above the title are no part of the text under it.
    body = [
        block
        for block in structure.blocks
        if block.kind == "paragraph" or (block.kind == "aside" and block.start > headings[0].start)
    ]
    found = []
    for start, end in spans:
        first = bisect_right(body, start, key=attrgetter("end"))
        place = min(body[first].start, end) if first < len(body) else end
        found.append(paths[bisect_left(headings, place, key=attrgetter("start"))])
    return found


def _wording(text: str, heading: Block, muted: list[Span]) -> str:
    """A heading on one line, without the hashes or the underline that made it one."""
    first, end = (bisect_left(muted, at, key=itemgetter(0)) for at in (heading.start, heading.end))
    edges = [heading.start, *(edge for span in muted[first:end] for edge in span), heading.end]
    parts = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return " ".join("".join(parts).split())[:LONGEST_HEADING]
