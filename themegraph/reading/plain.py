"""The layout of a plain string, which itself is never changed."""

import re

from themegraph.document import Block, Span, Structure
from themegraph.reading.headings import heading_levels
from themegraph.reading.lines import paragraph_spans
from themegraph.reading.marks import BULLETS, citation_marks
from themegraph.reading.speakers import with_speakers

_OPENING_MARKUP = re.compile(rf"#{{1,6}} +|={{2,6}} ?|[{BULLETS}]\s*|[-*+] +")
_CLOSING_MARKUP = re.compile(r"\s[-=~^*_#]{2,}$")
_MARKUP_SIGNS = frozenset("#=-*+" + BULLETS)


def structure_of(text: str) -> Structure:
    """Paragraphs, headings and speaker turns, as line breaks and wording show them."""
    spans = paragraph_spans(text)
    blocks, labels = with_speakers(text, [Block(start=start, end=end) for start, end in spans])
    paragraphs = [text[start:end] for start, end in spans]
    labelled = {start for start, _ in labels}
    for i, level in heading_levels(paragraphs).items():
        start, end = spans[i]
        if start not in labelled and not blocks[i].speaker:
            blocks[i] = Block(start=start, end=end, kind="heading", level=level)
    muted = labels
    for block, paragraph in zip(blocks, paragraphs, strict=True):
        if "[" in paragraph:
            muted += citation_marks(text, block.start, block.end)
        if paragraph[0] in _MARKUP_SIGNS or block.kind == "heading":
            muted += _markup(text, block)
    return Structure(blocks=blocks, muted=merged(muted), pages=_pages(text))


def merged(spans: list[Span]) -> list[Span]:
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


def _pages(text: str) -> list[int]:
    """Form feeds divide the pages of a text that was exported from print."""
    if "\f" not in text:
        return []
    return [0, *(feed.end() for feed in re.finditer("\f", text.rstrip()))]
