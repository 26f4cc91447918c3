"""The layout of a plain string, which itself is never changed."""

import re

from themegraph.document import Block, Span, Structure
from themegraph.reading.apparatus import with_apparatus_aside
from themegraph.reading.headings import heading_levels
from themegraph.reading.lines import paragraph_spans
from themegraph.reading.marks import BULLETS, citation_marks
from themegraph.reading.speakers import with_speakers

_OPENING_MARKUP = re.compile(rf"#{{1,6}} +|={{2,6}} ?|[{BULLETS}]\s*|[-*+] +")
_CLOSING_MARKUP = re.compile(r"\s(?:[-=~^*_#]{2,}|#)$")
_MARKUP_SIGNS = frozenset("#=-*+" + BULLETS)


def structure_of(text: str) -> Structure:
    """Paragraphs, headings and speaker turns, as line breaks and wording show them."""
    blocks, muted = annotated(text, blocks_of(text))
    return Structure(blocks=blocks, muted=muted, pages=page_starts(text))


def blocks_of(text: str) -> list[Block]:
    """The paragraphs and headings of a plain text."""
    spans = paragraph_spans(text)
    levels = heading_levels([text[start:end] for start, end in spans])
    return [
        Block(start=start, end=end, kind="heading", level=levels[i])
        if i in levels
        else Block(start=start, end=end)
        for i, (start, end) in enumerate(spans)
    ]


def annotated(text: str, blocks: list[Block]) -> tuple[list[Block], list[Span]]:
    """What wording adds in any format: speakers, reference lists, and the spans to mute."""
    blocks, muted = with_speakers(text, blocks)
    blocks = with_apparatus_aside(text, blocks)
    cited = "[" in text
    for block in blocks:
        if block.kind == "aside":
            continue
        if cited:
            muted += citation_marks(text, block.start, block.end)
        if text[block.start] in _MARKUP_SIGNS or block.kind == "heading":
            muted += _markup(text, block)
    return blocks, _merged(muted)


def page_starts(text: str) -> list[int]:
    """Form feeds divide the pages of a text that was exported from print."""
    if "\f" not in text:
        return []
    return [0, *(feed.end() for feed in re.finditer("\f", text.rstrip()))]


def _merged(spans: list[Span]) -> list[Span]:
    """Spans in order, with those that touch or overlap as one."""
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start <= apart[-1][1]:
            apart[-1] = (apart[-1][0], max(end, apart[-1][1]))
        else:
            apart.append((start, end))
    return apart


def _markup(text: str, block: Block) -> list[Span]:
    """A block's bullet, or the hashes or underline that make it a heading."""
    marks = [_OPENING_MARKUP.match(text, block.start, block.end)]
    if block.kind == "heading":
        marks.append(_CLOSING_MARKUP.search(text, block.start, block.end))
    return [mark.span() for mark in marks if mark]
