"""A text as the paragraphs that a reader sees, with a transcript's labels set above its turns."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import NamedTuple

from themegraph.layout.timestamps import STAMP
from themegraph.model.analysis import Passage
from themegraph.model.document import Block, Span, Structure
from themegraph.model.locations import location_of, place_name

_STAMP = re.compile(STAMP)
_NO_SPACE = re.compile(r"\S")
_AROUND_A_NAME = " :：*[]>-–"


class Paragraph(NamedTuple):
    """A block of the text, or the part of one that lies in a segment."""

    kind: str
    span: Span
    """Without the speaker's name and the timestamp that it may open with."""
    speaker: str = ""
    time: str = ""
    """Like `speaker`, it is given only where a turn starts."""


def paragraphs_in(text: str, structure: Structure, span: Span) -> Iterator[Paragraph]:
    """Cut a stretch of the text where blocks start, and yield the pieces that are not blank."""
    blocks, by_start = structure.blocks, attrgetter("start")
    first = bisect_right(blocks, span[0], key=by_start)
    last = bisect_left(blocks, span[1], key=by_start)
    cuts = [span[0], *map(by_start, blocks[first:last]), span[1]]
    for number, start, end in zip(range(first - 1, last), cuts, cuts[1:], strict=False):
        block = blocks[number] if number >= 0 else Block(start=0, end=0)
        end = start + len(text[start:end].rstrip())
        if start == end:
            continue
        if start == block.start and block.kind == "paragraph" and number >= 0:
            yield _opening(text, structure, number, end)
        else:
            yield Paragraph(block.kind, (start, end))


def speech_from(text: str, structure: Structure, offset: int) -> int:
    """Return an offset, or the start of the speech if the offset lies in a turn's label."""
    number = bisect_right(structure.blocks, offset, key=attrgetter("start")) - 1
    if number < 0 or structure.blocks[number].kind != "paragraph":
        return offset
    return max(offset, _label_end(text, structure, structure.blocks[number]))


def _opening(text: str, structure: Structure, number: int, end: int) -> Paragraph:
    """A turn starts at a label or a new speaker. Captions with no speakers have a time each."""
    block = structure.blocks[number]
    speech = min(_label_end(text, structure, block), end)
    label = " ".join(text[block.start : speech].split())
    previous = structure.blocks[number - 1].speaker if number else None
    if not label and previous and previous == block.speaker:
        return Paragraph(block.kind, (speech, end))
    speaker = _STAMP.sub("", label).strip(_AROUND_A_NAME) or block.speaker or ""
    stamp = _STAMP.search(label)
    time = _time_at(structure, block.start, speech) or (stamp[0].strip("[]()") if stamp else "")
    return Paragraph(block.kind, (speech, end), speaker, time)


def _label_end(text: str, structure: Structure, block: Block) -> int:
    """Where the speech starts. A label is muted, and holds the speaker's name or a timestamp."""
    muted, at = structure.muted, block.start
    place = bisect_left(muted, at, key=itemgetter(0))
    while place < len(muted) and muted[place][0] == at < block.end:
        label = text[slice(*muted[place])]
        is_named = block.speaker and block.speaker.casefold() in label.casefold()
        if not (is_named or (_STAMP.search(label) and (block.speaker or structure.cues))):
            break
        speech = _NO_SPACE.search(text, muted[place][1], block.end)
        at = speech.start() if speech else block.end
        place += 1
    return at


def _time_at(structure: Structure, start: int, speech: int) -> str:
    """The time of the cue that starts with a turn. An earlier turn's would be a guess."""
    cue = bisect_left(structure.cues, start, key=attrgetter("offset"))
    if cue == len(structure.cues) or structure.cues[cue].offset > speech:
        return ""
    return place_name(Passage(**location_of(structure, speech, speech + 1)))
