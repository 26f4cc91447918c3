"""What a reader of any format finds, and how that becomes a Document."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

import numpy as np

from themegraph.language.mending import mend
from themegraph.layout.apparatus import is_caption
from themegraph.layout.headings import heading_levels, may_be_title
from themegraph.layout.plain import annotated
from themegraph.layout.speakers import turn_openers
from themegraph.layout.titles import title_of
from themegraph.model.document import Block, Cue, Document, Metadata, Structure, check_length
from themegraph.reading.omissions import VisibleText, omission_warnings
from themegraph.reading.wrappings import Wrapped, wrappings_in

Kind = Literal["paragraph", "heading", "aside"]


@dataclass(slots=True)
class Piece:
    """A block's worth of text, as yet unmended."""

    text: str
    kind: Kind = "paragraph"
    level: int = 0
    speaker: str | None = None
    marks: tuple[int, ...] = ()
    """The offsets in `text` at which a page or a cue starts."""


@dataclass
class Extraction:
    """A file's passages in reading order, and what it says of itself."""

    passages: list[Piece]
    title: str | None = None
    date: str | None = None
    times: list[tuple[float, float]] | None = None
    """The start and end of each mark, when the marks are cues. Otherwise they are pages."""
    warnings: list[str] = field(default_factory=list)
    """What the reader knows that it could not read."""
    visible: Iterable[VisibleText] = ()
    """The text that the file shows. Where the passages lack much of it, `assemble` warns."""
    metadata: Metadata = field(default_factory=dict)
    wrapped: list[Wrapped] = field(default_factory=list)
    """Its links and its code, if it is Markdown."""


def assemble(extraction: Extraction) -> Document:
    """Return the passages as one mended text, with a blank line between them."""
    passages = _split_at_turns(extraction.passages)
    texts, marks = _mended(passages)
    kept, offsets, position = [], [], 0
    for passage, text, within in zip(passages, texts, marks, strict=True):
        offsets += [position + min(offset, len(text)) for offset in within]
        if text:
            kept.append(_block(passage, position, position + len(text)))
            position += len(text) + 2
    whole = "\n\n".join(filter(None, texts))
    offsets = [min(offset, len(whole)) for offset in offsets]
    if all(block.kind == "aside" for block in kept):  # then they are not beside anything
        kept = [Block(start=block.start, end=block.end) for block in kept]
    structure = annotated(
        whole, kept, [0, *offsets[1:]] if offsets and not extraction.times else []
    )
    if extraction.times:
        cues = [
            Cue(offset=offset, start=start, end=end)
            for offset, (start, end) in zip(offsets, extraction.times, strict=False)
        ]
        structure = structure.model_copy(update={"cues": cues})
    if extraction.wrapped:
        wrappings = list(wrappings_in(whole, extraction.wrapped))
        structure = structure.model_copy(update={"wrappings": wrappings})
    omissions = omission_warnings(extraction.visible, [passage.text for passage in passages])
    return Document(
        text=whole,
        title=title_of(extraction.title, whole, structure.blocks),
        date=extraction.date,
        metadata=extraction.metadata,
        structure=structure,
        warnings=extraction.warnings + omissions,
    )


def with_worded_headings(passages: list[Piece]) -> list[Piece]:
    """Find headings by their wording, in a file whose markup shows none below its title."""
    if not any(passage.level for passage in passages):
        prose = [p for p in passages if p.kind != "aside" and p.text.strip()]
        for i, level in heading_levels([passage.text.strip() for passage in prose]).items():
            if prose[i].kind == "paragraph":
                prose[i].kind, prose[i].level = "heading", level
    return passages


def with_title(passages: list[Piece]) -> list[Piece]:
    """Make the opening heading the title, if it outranks all the others."""
    body = [p for p in passages if p.kind != "aside" and p.text.strip()]
    headings = [passage for passage in body if passage.kind == "heading"]
    opens = any(passage.kind == "heading" for passage in body[:3])
    if (
        opens
        and may_be_title(headings[0].text)
        and all(other.level > headings[0].level for other in headings[1:])
    ):
        headings[0].level = 0
    return passages


def _split_at_turns(passages: list[Piece]) -> list[Piece]:
    """Split passages where only a line break parts a transcript's labels and turns."""
    lines = [
        (index, line.strip())
        for index, passage in enumerate(passages)
        if passage.kind != "aside" and not passage.marks
        for line in passage.text.split("\n")
    ]
    openers = turn_openers([line for _, line in lines])
    if not openers:
        return passages
    parts: defaultdict[int, list[list[str]]] = defaultdict(list)
    for number, (index, line) in enumerate(lines):
        if number in openers or index not in parts:
            parts[index].append([])
        parts[index][-1].append(line)
    return [
        replace(passage, text="\n".join(part))
        for index, passage in enumerate(passages)
        for part in parts.get(index, [[passage.text]])
    ]


def _mended(passages: list[Piece]) -> tuple[list[str], list[list[int]]]:
    """Each passage's mended text, and its marks in that text.

    They are mended together, since a word in one passage settles a hyphen in another.
    """
    raw = "\n".join(passage.text for passage in passages)
    check_length(raw)
    starts = list(accumulate((len(passage.text) + 1 for passage in passages), initial=0))
    blocks = [
        Block(start=start, end=start + len(passage.text))
        for start, passage in zip(starts, passages, strict=False)
        if passage.kind != "aside"
    ]
    mended = mend(raw, Structure(blocks=blocks))
    pieces = zip(mended.text.split("\n\n"), mended.block_start.tolist(), strict=False)
    piece_at = {block.start: piece for block, piece in zip(mended.blocks, pieces, strict=True)}
    marks = [start + at for start, p in zip(starts, passages, strict=False) for at in p.marks]
    moved = iter(mended.offsets_of(np.array(marks, dtype=np.int64)).tolist())
    texts, within = [], []
    for start, passage in zip(starts, passages, strict=False):
        text, base = piece_at.get(start) or (_tidy_aside(passage), len(raw) * 3)
        texts.append(text)
        within.append([max(0, next(moved) - base) for _ in passage.marks])
    return texts, within


def _tidy_aside(passage: Piece) -> str:
    """Code and tables keep their lines."""
    if passage.kind != "aside":
        return ""
    return "\n".join(filter(None, map(str.rstrip, passage.text.strip().splitlines())))


def _block(passage: Piece, start: int, end: int) -> Block:
    kind = "aside" if is_caption(passage.text) and not passage.speaker else passage.kind
    level = passage.level if kind == "heading" else 0
    return Block(start=start, end=end, kind=kind, level=level, speaker=passage.speaker)
