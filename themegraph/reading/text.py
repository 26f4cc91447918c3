"""Plain text files."""

from bisect import bisect_left

from themegraph.layout.plain import blocks_of, page_starts
from themegraph.model.document import check_length
from themegraph.reading.decoding import decode
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece


def read(data: bytes, name: str) -> Extraction:
    """Read plain text, whose layout only its line breaks and wording show."""
    text = decode(data, name)
    return Extraction(passages_of(text), visible=[VisibleText(text)])


def passages_of(text: str) -> list[Piece]:
    """Return the paragraphs and headings of a text, marked where form feeds start its pages."""
    check_length(text)
    pages = page_starts(text)
    passages, placed = [], 0
    for block in blocks_of(text):
        reached = bisect_left(pages, block.end)
        marks = tuple(max(0, start - block.start) for start in pages[placed:reached])
        wording = text[block.start : block.end]
        passages.append(Piece(wording, block.kind, block.level, marks=marks))
        placed = reached
    return passages
