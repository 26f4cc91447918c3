"""A deck of slides as one document, in which each slide is a page."""

from collections.abc import Iterable
from typing import NamedTuple

from themegraph.reading.html import extraction_of
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece


class Slide(NamedTuple):
    """What is on a slide, and then in its speaker's notes."""

    title: str
    """As HTML."""
    body: str
    """As HTML."""
    shown: str
    """Its paragraphs as plain lines, to check that none is lost."""
    is_hidden: bool


def deck_of(slides: Iterable[Slide]) -> Extraction:
    """Join slides. Their titles are headings, the first being the deck's; a hidden one is aside."""
    passages: list[Piece] = []
    visible = []
    for number, slide in enumerate(slides, start=1):
        pieces = extraction_of(f"<h1>{slide.title}</h1>{slide.body}").passages or [Piece("")]
        for piece in pieces:
            piece.kind = "aside" if slide.is_hidden else piece.kind
            piece.level = int(piece.kind == "heading" and (number > 1 or piece is not pieces[0]))
        pieces[0].marks = (0,)
        passages += pieces
        visible.append(VisibleText(slide.shown, f"slide {number}"))
    return Extraction(passages, visible=visible)
