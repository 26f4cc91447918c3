"""The layout of a plain string, which itself is never changed."""

import re
from bisect import bisect_left, bisect_right

from themegraph.layout.apparatus import with_apparatus_aside
from themegraph.layout.citations import removable_citations
from themegraph.layout.headings import heading_levels
from themegraph.layout.lines import paragraph_spans
from themegraph.layout.turns import turns_of
from themegraph.layout.typography import BULLETS
from themegraph.model.document import Block, Span, Structure

_OPENING_MARKUP = re.compile(rf"#{{1,6}} +|={{2,6}} ?|[{BULLETS}]\s*|[-*+] +")
_FENCE = re.compile(r"^ {0,8}```[^`\r\n]*(?=\r?$)", re.MULTILINE)
_ITEM_NUMBER = re.compile(r"\d\d?[.)]\s+(?=[A-Z])")
_CLOSING_MARKUP = re.compile(r"\s(?:[-=~^*_#]{2,}|#)$")
_OPENERS = frozenset("#=-*+123456789" + BULLETS)


def structure_of(text: str) -> Structure:
    """Paragraphs, headings and speaker turns, as line breaks and wording show them."""
    return annotated(text, blocks_of(text), page_starts(text))


def blocks_of(text: str) -> list[Block]:
    """The paragraphs and headings of a plain text."""
    spans = paragraph_spans(text)
    code = _fenced_code(text, spans) if "```" in text else set()
    prose = [span for span in spans if span not in code] if code else spans
    found = heading_levels([text[start:end] for start, end in prose])
    levels = {prose[i]: level for i, level in found.items()}
    return [
        Block(start=start, end=end, kind="heading", level=levels[start, end])
        if (start, end) in levels
        else Block(start=start, end=end, kind="aside" if (start, end) in code else "paragraph")
        for start, end in spans
    ]


def annotated(text: str, blocks: list[Block], pages: list[int]) -> Structure:
    """Add what wording shows in any format: turns, reference lists, and the spans to mute."""
    blocks, muted, cues = turns_of(text, blocks)
    blocks = with_apparatus_aside(text, blocks)
    muted += _citations(text, blocks)
    for block in blocks:
        if block.kind == "heading" or (block.kind != "aside" and text[block.start] in _OPENERS):
            muted += _markup(text, block)
    return Structure(blocks=blocks, muted=_merged(muted), pages=pages, cues=cues)


def page_starts(text: str) -> list[int]:
    """Form feeds divide the pages of a text that was exported from print."""
    if "\f" not in text:
        return []
    return [0, *(feed.end() for feed in re.finditer("\f", text.rstrip()))]


def _fenced_code(text: str, spans: list[Span]) -> set[Span]:
    """The paragraphs between Markdown's fences, since Markdown often arrives as a string."""
    fences = [fence.span() for fence in _FENCE.finditer(text)]
    edges = [
        edge
        for (start, _), (_, end) in zip(fences[::2], fences[1::2], strict=False)
        for edge in (start, end)
    ]
    return {span for span in spans if bisect_right(edges, span[0]) % 2}


def _citations(text: str, blocks: list[Block]) -> list[Span]:
    """Each citation, cut to its block. In a heading, a statute or an author is the subject."""
    spans = removable_citations(text)
    ends = [block.end for block in blocks] if spans else []
    homes = (blocks[bisect_left(ends, end)] for _, end in spans)
    return [
        (max(start, home.start), end)
        for (start, end), home in zip(spans, homes, strict=True)
        if home.kind == "paragraph" or (home.kind == "heading" and text[end - 1] == "]")
    ]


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
    """A block's bullet or number, or the hashes or underline that make it a heading."""
    marks = [_OPENING_MARKUP.match(text, block.start, block.end)]
    if block.kind == "heading":
        marks.append(_CLOSING_MARKUP.search(text, block.start, block.end))
    else:
        marks.append(_ITEM_NUMBER.match(text, block.start, block.end))
    return [mark.span() for mark in marks if mark]
