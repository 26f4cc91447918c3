"""The one way from a Document to the Structure that analysis reads."""

from collections.abc import Iterator

from themegraph.layout.boilerplate import boilerplate, credit_lines
from themegraph.layout.citations import cited_names
from themegraph.layout.numbering import number_lengths
from themegraph.layout.plain import structure_of
from themegraph.model.document import Block, Document, Mark, MarkKind, Span, Structure

NUMBER_REACH = 60
"""A heading's number, and the first letter after it, lie within this many characters."""


def marked_structure(document: Document) -> Structure:
    """Return a document's structure, with whatever it lacks worked out from the text."""
    structure = document.structure or structure_of(document.text)
    if structure.marks is not None:
        return structure
    return structure.model_copy(update={"marks": _marks(document.text, structure.blocks)})


def _marks(text: str, blocks: list[Block]) -> list[Mark]:
    found: dict[MarkKind, Iterator[Span]] = {
        "number": _heading_numbers(text, blocks),
        "citation": cited_names(text),
        "credit": credit_lines(text),
        "boilerplate": boilerplate(text, blocks),
    }
    spans = sorted((*span, kind) for kind, spans in found.items() for span in spans)
    return [Mark(start=start, end=end, kind=kind) for start, end, kind in spans]


def _heading_numbers(text: str, blocks: list[Block]) -> Iterator[Span]:
    starts, openings = [], []
    for block in blocks:
        if block.kind == "heading":
            drawn = text[block.start : min(block.end, block.start + NUMBER_REACH)]
            openings.append(drawn.lstrip("#=*_ \t\n"))
            starts.append(block.start + len(drawn) - len(openings[-1]))
    lengths = number_lengths(openings) if openings else []
    return ((start, start + size) for start, size in zip(starts, lengths, strict=True) if size)
