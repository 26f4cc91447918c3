"""The view of a text that analysis sees, and the way back from it to the original."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from themegraph.arrays import Ints
from themegraph.language.hyphens import joints
from themegraph.layout.typography import CJK, COLOUR_CODE
from themegraph.model.document import Block, Span, Structure

Edit = tuple[int, int, str]
"""A span, and what to put in its place."""

_SEPARATOR = "\0\0"
"""Stands for the break between blocks until their own white space has been mended."""
_MUTED = "\x01"
_CONTROLS = "".join(chr(c) for c in [*range(1, 32), *range(127, 160)] if not chr(c).isspace())
_JOINERS = "\u200c\u200d"
_INVISIBLE = (
    _CONTROLS + _JOINERS + "\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\ufeff"
)
_BLANK = _INVISIBLE + "".join(filter(str.isspace, map(chr, range(0x3001))))
_LINE_BREAK = r"[^\S\r\n]{0,8}[\r\n]\s*+"

# Joiners stay in the scripts that spell with them, and in emoji.
_UNSEEN = re.compile(
    rf"[{_INVISIBLE}](?<![\u0600-\u0dff\u2600-\u27bf\ufe0f\U0001f000-\U0001ffff][{_JOINERS}])"
    rf"(?:(?<=\u00ad){_LINE_BREAK}|[{_CONTROLS}]*)"
)
_ACCENTS = "\u0300-\u036f\u1161-\u11c2\u3099\u309a"
_COMPOSABLE = re.compile(f"[{_ACCENTS}\ufb00-\ufb06\u2011](?:(?<=[{_ACCENTS}])[{_ACCENTS}]*)?")
_LINE_END_HYPHEN = re.compile(rf"[-‐](?<=\w.){_LINE_BREAK}(?=(\w{{1,40}}-?))")
_LAST_WORD = re.compile(r"\w+$")
_SPACELESS_BREAK = re.compile(
    rf"[\r\n](?:(?<=[{CJK}].)\s*+(?=[{CJK}])|(?:(?<=\S[—–/].)|(?<=\S--.))\s*+(?=[\w(]))", re.DOTALL
)
_OTHER_SPACE = re.compile(r"[^\S ]")
_SPACES = re.compile("  +")


@dataclass(frozen=True)
class Shifts:
    """How one round of edits moved a text: where each edit lies, before and after."""

    old_start: Ints
    old_end: Ints
    new_start: Ints
    new_end: Ints

    def back(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Spans of the edited text in the unedited one. One that cuts an edit takes it whole."""
        i = np.searchsorted(self.new_start, start, side="right") - 1
        past = start - self.new_end[i]
        old_start = np.where(past < 0, self.old_start[i], self.old_end[i] + past)
        j = np.maximum(np.searchsorted(self.new_start, end) - 1, 0)
        old_end = self.old_end[j] + np.maximum(end - self.new_end[j], 0)
        return old_start, np.maximum(old_start, old_end)

    def inverse(self) -> "Shifts":
        """The shifts that lead from the edited text back to the unedited one."""
        return Shifts(self.new_start, self.new_end, self.old_start, self.old_end)


@dataclass(frozen=True)
class Mended:
    """The blocks that count, each on one line, with a blank line between them."""

    text: str
    blocks: list[Block]
    """The blocks that were kept, with their offsets in the original."""
    block_start: Ints
    """Where each of them starts in `text`."""
    shifts: list[Shifts]

    def source_spans(self, start: Ints, end: Ints) -> tuple[Ints, Ints]:
        """Spans of `text` as spans of the original."""
        start, end = np.asarray(start, dtype=np.int64), np.asarray(end, dtype=np.int64)
        for shifts in reversed(self.shifts):
            start, end = shifts.back(start, end)
        return start, end

    def offsets_of(self, source: Ints) -> Ints:
        """Offsets of the original as offsets of `text`."""
        for shifts in self.shifts:
            source, _ = shifts.inverse().back(source, source)
        return source


def mend(text: str, structure: Structure, without_speakers: Collection[str] = ()) -> Mended:
    """The text as it would be had it been typed cleanly, less its asides and muted spans."""
    text = _masked(text, structure.muted)
    left_out = {speaker.strip().casefold() for speaker in without_speakers}
    blocks: list[Block] = []
    pieces, gaps = [], []
    position = 0
    for block in structure.blocks:
        if block.kind == "aside" or (block.speaker and block.speaker.casefold() in left_out):
            continue
        whole = text[block.start : block.end]
        if piece := whole.strip(_BLANK):
            start = block.start + whole.index(piece[0])
            gaps.append((position, start, _SEPARATOR if blocks else ""))
            position = start + len(piece)
            blocks.append(block)
            pieces.append(piece)
    shifts = [_shifts(gaps)] if gaps != [(0, 0, "")] else []
    if not all(map(_is_clean, pieces)):
        pieces = _repaired(_SEPARATOR.join(pieces), shifts).split(_SEPARATOR)
    starts = accumulate((len(piece) + len(_SEPARATOR) for piece in pieces), initial=0)
    return Mended("\n\n".join(pieces), blocks, np.fromiter(starts, np.int64, len(blocks)), shifts)


def _masked(text: str, muted: list[Span]) -> str:
    """The text at its own length, with what is muted made invisible."""
    if "\x1b" in text:
        text = COLOUR_CODE.sub(lambda code: _MUTED * len(code[0]), text)
    masks = ((start, end, _MUTED * (end - start)) for start, end in muted)
    return _edited(text.replace("\0", _MUTED), masks)


def _is_clean(piece: str) -> bool:
    return piece.isprintable() and "  " not in piece and _is_composed(piece)


def _is_composed(text: str) -> bool:
    return text.isascii() or unicodedata.is_normalized("NFKC", text)


def _repaired(view: str, shifts: list[Shifts]) -> str:
    """The view after each kind of repair in turn. How each moved it is added to `shifts`."""

    def apply(edits: list[Edit]) -> None:
        nonlocal view
        if edits:
            shifts.append(_shifts(edits))
            view = _edited(view, edits)

    apply([(*unseen.span(), "") for unseen in _UNSEEN.finditer(view)])
    if not _is_composed(view):
        apply(list(_compositions(view)))
    if "\n" in view or "\r" in view:
        apply(_line_end_hyphens(view))
        apply([(*gap.span(), "") for gap in _SPACELESS_BREAK.finditer(view)])
    view = _OTHER_SPACE.sub(" ", view.replace("\n", " "))
    apply([(*spaces.span(), " ") for spaces in _SPACES.finditer(view)])
    return view


def _compositions(view: str) -> Iterator[Edit]:
    """Ligatures as their letters, and letters with separate accents as one character."""
    done = 0
    for found in _COMPOSABLE.finditer(view):
        start, end = found.span()
        if found[0] == "\u2011":
            yield start, end, "-"
        elif found[0] >= "\ufb00":
            yield start, end, unicodedata.normalize("NFKC", found[0])
        elif start > done and view[start - 1].isalpha() and end - start < 8:
            yield start - 1, end, unicodedata.normalize("NFC", view[start - 1 : end])
        done = end


def _line_end_hyphens(view: str) -> list[Edit]:
    hyphens = list(_LINE_END_HYPHEN.finditer(view))
    if not hyphens:
        return []
    halves = [(_word_before(view, hyphen.start()), hyphen[1]) for hyphen in hyphens]
    return [
        (hyphen.start() + bool(joint), hyphen.end(), joint[1:])
        for hyphen, joint in zip(hyphens, joints(halves, view), strict=True)
    ]


def _word_before(view: str, end: int) -> str:
    word = _LAST_WORD.search(view, max(0, end - 40), end)
    return word[0] if word else ""


def _edited(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    position = 0
    for start, end, replacement in edits:
        parts += (text[position:start], replacement)
        position = end
    return "".join([*parts, text[position:]])


def _shifts(edits: list[Edit]) -> Shifts:
    # An empty edit comes first, so that every offset has an edit at or before it.
    table = np.array([(0, 0, 0), *((start, end, len(new)) for start, end, new in edits)])
    old_start, old_end, length = table.T
    new_end = old_end + (length - old_end + old_start).cumsum()
    return Shifts(old_start, old_end, new_end - length, new_end)
