"""What each block of print is: a heading, a paragraph, or an aside such as a note or a table."""

import re
from dataclasses import dataclass
from itertools import groupby

from themegraph.layout.apparatus import is_caption, is_contents_entry, is_data
from themegraph.layout.headings import (
    MAX_HEADING_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    may_be_title,
    numbered_level,
)
from themegraph.layout.numbering import heading_number
from themegraph.layout.typography import BULLETS, LIST_MARKER, ends_sentence
from themegraph.reading.passages import Kind
from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line
from themegraph.reading.pdf.typography import is_larger

MAX_LABEL_WORDS = 12
MAX_IMPRINT_CHARACTERS = 800
NOTE_SIZE = 0.86

_NOTE = re.compile(r"\d{1,3}\.? ?[^\d\s.]|[*∗†‡§]")
_KEYWORDS = re.compile(r"(?i)(?:key ?words|index terms) ?[:—–-] ?\w")
_CAPITALS = re.compile(r"[^\W\d]{5,}(?: [^\W\d]+){0,5}")
_CODE = re.compile(r"[!-~]*\d[!-~]*")
_WORD = re.compile(r"[^\W\d_]{3}|[\u3400-\u9fff]{2}")


@dataclass(slots=True)
class PrintedBlock:
    """Lines that are printed as one paragraph, heading or aside."""

    lines: list[Line]
    kind: Kind = "paragraph"
    level: int = 0

    @property
    def text(self) -> str:
        """Its lines, joined by spaces."""
        return " ".join(line.text for line in self.lines)

    @property
    def style(self) -> Style:
        """The style of its longest line."""
        return max(self.lines, key=lambda line: len(line.text)).style


def assign_roles(blocks: list[PrintedBlock], body: Style) -> None:
    """Set each block's kind, and each heading's level."""
    in_table = False
    for block in blocks:
        gapped = 2 * sum(line.cells > 1 for line in block.lines) > len(block.lines)
        in_table = is_caption(block.text) or (in_table and gapped and not ends_sentence(block.text))
        if in_table or _is_aside(block, body):
            block.kind = "aside"
        elif _is_heading(block, body):
            block.kind = "heading"
    _set_labels_aside(blocks, body)
    for _, page in groupby(blocks, key=lambda block: block.lines[0].page):
        _set_notes_aside(list(page), body)
    _rank(blocks, body)


def _is_aside(block: PrintedBlock, body: Style) -> bool:
    """Contents, tables, formulas and code."""
    text, lines = block.text, block.lines
    prominent = block.style.bold or is_larger(block.style, body)
    if is_contents_entry(text) or (is_data(text) and not (prominent and numbered_level(text))):
        return True
    tabular = sum(
        line.cells > 2 or (line.cells == 2 and line.text.rstrip("%)")[-1:].isdigit())
        for line in lines
    )
    if 2 * tabular >= len(lines) + (len(lines) > 2) and not ends_sentence(text) and tabular:
        return True
    return not body.fixed and all(line.style.fixed for line in lines) and not ends_sentence(text)


def _is_heading(block: PrintedBlock, body: Style) -> bool:
    text, style = block.text, block.style
    larger = is_larger(style, body)
    longest = MAX_TITLE_CHARACTERS if larger else MAX_HEADING_CHARACTERS
    if len(text) > longest or not _WORD.search(text) or text[0] in BULLETS or text[-1] in ",;":
        return False
    if _KEYWORDS.match(text):
        return False
    if text.endswith(".") and not text.isupper() and text.count(" ") > 5:
        return False
    if larger or (all(line.style.bold for line in block.lines) and not body.bold):
        return larger or not (text[0].islower() or style.size < 0.8 * body.size)
    number = heading_number(text)
    lettered = number and number.style == "letter" and "." not in text[number.end :]
    if lettered or numbered_level(text):
        return style.italic or text.isupper()
    return text.isupper() and len(block.lines) == 1 and bool(_CAPITALS.fullmatch(text))


def _set_notes_aside(page: list[PrintedBlock], body: Style) -> None:
    """Footnotes are small print under a column's text, with a mark before one of them."""
    text = [
        block.lines[-1]
        for block in page
        if block.kind == "paragraph" and not is_larger(body, block.style)
    ][-200:]
    for small, run in groupby(page, key=lambda block: is_larger(body, block.style)):
        if not small:
            continue
        foot = [block for block in run if _is_under_all(block.lines[0], text)]
        marked = any(_opens_note(block.lines[0], body) for block in foot)
        # The foot of a first page has addresses and copyright notices, with no marks.
        imprint = (
            page[0].lines[0].page == 0 and sum(len(b.text) for b in foot) < MAX_IMPRINT_CHARACTERS
        )
        if marked or imprint:
            for block in foot:
                if block.kind == "paragraph" or not block.style.bold:
                    block.kind = "aside"


def _opens_note(line: Line, body: Style) -> bool:
    """A number that is not raised may only number a clause, unless the type is much smaller."""
    return line.opens_note or (
        line.style.size < NOTE_SIZE * body.size and bool(_NOTE.match(line.text))
    )


def _is_under_all(line: Line, text: list[Line]) -> bool:
    above = [other.bottom < line.bottom for other in text if other.shares_column(line)]
    return all(above) and any(other.bottom < line.bottom for other in text)


def _set_labels_aside(blocks: list[PrintedBlock], body: Style) -> None:
    """Words in a figure or a table: scraps in small type, or among other asides."""
    for scraps, group in groupby(blocks, key=lambda b: b.kind == "aside" or _is_scrap(b)):
        run = list(group)
        if not scraps:
            continue
        tabular = len(run) > 3 and 3 * sum(block.kind == "aside" for block in run) >= len(run)
        for i, block in enumerate(run):
            if not _opens_section(block, body, after=len(run) - 1 - i) and _is_label(
                block, body, tabular
            ):
                block.kind = "aside"


def _opens_section(block: PrintedBlock, body: Style, after: int) -> bool:
    """A heading among scraps is real if it is large or numbered, or if few of them come after."""
    return block.kind == "heading" and (
        after < 2 or bool(numbered_level(block.text)) or is_larger(block.style, body)
    )


def _is_label(block: PrintedBlock, body: Style, tabular: bool) -> bool:
    text = block.text
    if is_larger(body, block.style) and not LIST_MARKER.match(text):
        return True
    return tabular and text[0] not in BULLETS and (block.style != body or text.count(" ") < 5)


def _is_scrap(block: PrintedBlock) -> bool:
    text = block.text
    words = text.count(" ") if text[0] < "\u2e80" else len(text) / 2
    return words < MAX_LABEL_WORDS and not ends_sentence(text) and not text.endswith((":", "-"))


def _rank(blocks: list[PrintedBlock], body: Style) -> None:
    """Levels go by number, or else by size. The title is the largest type on the first page."""
    headings = [block for block in blocks if block.kind == "heading"]
    sizes = sorted({round(block.style.size) for block in headings}, reverse=True)
    for block in headings:
        block.level = numbered_level(block.text) or min(6, 1 + sizes.index(round(block.style.size)))
    opening = [b for b in headings if b.lines[0].page == 0 and not _CODE.fullmatch(b.text)]
    title = max(opening, key=lambda block: block.style.size, default=None)
    if title and sum(block.style == title.style for block in opening) > 1:
        title = blocks[0] if blocks[0].kind == "heading" else None
    if title and may_be_title(title.text) and (is_larger(title.style, body) or title is blocks[0]):
        title.level = 0
