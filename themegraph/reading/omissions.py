"""The check that no reader loses text in silence.

Beside its pieces, a reader reports the text that its file shows, taken by the plainest means that
the format allows. Prose that is shown and not kept becomes a warning, whether the reader left it
out on purpose or by mistake.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from themegraph.layout.typography import CJK

MIN_PROSE_WORDS = 5
"""A shorter line is a label, a number or a menu's entry."""
LITTLE_SHARE = 0.02
LITTLE_WORDS = 100
"""What is left out is little if it is under both this share of the words and this many."""
PLACES_NAMED = 3
QUOTED_CHARACTERS = 50

_WORD = re.compile(rf"[{CJK}](?<=\w)|[^\W\d_{CJK}]+")
_GARBLED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€[™œ“”\x9d]")
"""The sign for a byte that could not be decoded, and UTF-8 that was decoded as Windows-1252."""


class VisibleText(NamedTuple):
    """A stretch of text that a person who opens the file can see."""

    text: str
    place: str = ""
    """Where it is, to follow "in": "page 3", "slide 2" or "the footer"."""


class _Omission(NamedTuple):
    words: int
    opening: str
    place: str


def omission_warnings(visible: Iterable[VisibleText], kept: Sequence[str]) -> list[str]:
    """Return warnings that say what a file shows and the kept texts lack, and where."""
    warnings = _garbling(kept)
    omissions = sorted(_omissions(visible, kept), key=lambda omission: -omission.words)
    lost = sum(omission.words for omission in omissions)
    if not lost:
        return warnings
    share = lost / (lost + sum(len(text.split()) for text in kept))
    if share < LITTLE_SHARE and lost < LITTLE_WORDS:
        return warnings
    named = [
        f'{words:,} {f"in {place} " if place else ""}from "{_quoted(opening)}"'
        for words, opening, place in omissions[:PLACES_NAMED]
    ]
    if others := omissions[PLACES_NAMED:]:
        named.append(f"and {sum(omission.words for omission in others):,} elsewhere")
    return [*warnings, f"{lost:,} words that the file shows were left out: {'; '.join(named)}."]


def _omissions(visible: Iterable[VisibleText], kept: Sequence[str]) -> list[_Omission]:
    """Find the runs of visible lines of which most pairs of words are nowhere in what was kept.

    Pairs stand up to changes of order, of line breaks and of a few signs, which readers make.
    """
    kept_lines = [line.strip() for text in kept for line in text.split("\n")]
    shown = [(line.strip(), place) for text, place in visible for line in text.split("\n")]
    unchanged = set(kept_lines).intersection(line for line, _ in shown)
    doubtful = [
        (number, line, place, words)
        for number, (line, place) in enumerate(pair for pair in shown if pair[0])
        if line not in unchanged and (words := _prose_words(line))
    ]
    missing = {pair for *_, words in doubtful for pair in pairwise(words)}
    if missing:
        changed = " ".join(line for line in kept_lines if line not in unchanged)
        missing.difference_update(pairwise(word[0] for word in _WORD.finditer(changed)))
    lost = [
        (number, _Omission(len(words), line, place))
        for number, line, place, words in doubtful
        if 2 * sum(pair in missing for pair in pairwise(words)) >= len(words)
    ]
    # Lines that follow one another in one place are one omission, as are all in a named place.
    runs = groupby(enumerate(lost), key=lambda item: item[1][1].place or item[1][0] - item[0])
    grouped = ([omission for _, (_, omission) in run] for _, run in runs)
    return [run[0]._replace(words=sum(line.words for line in run)) for run in grouped]


def _prose_words(line: str) -> list[str]:
    """Return a line's words, or none if it has too few, or is one long address or code."""
    words = _WORD.findall(line)
    is_spaced = line.count(" ") >= MIN_PROSE_WORDS - 1 or not line.isascii()
    return words if is_spaced and len(words) >= MIN_PROSE_WORDS else []


def _garbling(kept: Sequence[str]) -> list[str]:
    signs = [found for text in kept if not text.isascii() for found in _GARBLED.finditer(text)]
    if not signs:
        return []
    first = signs[0]
    around = first.string[max(0, first.start() - 20) : first.end() + 20]
    count = f"{len(signs):,} characters" if len(signs) > 1 else "1 character"
    return [f'{count} could not be decoded, as in "{_quoted(around)}". Save the file as UTF-8.']


def _quoted(text: str) -> str:
    plain = "".join(filter(str.isprintable, " ".join(text[: 4 * QUOTED_CHARACTERS].split())))
    return plain if len(plain) <= QUOTED_CHARACTERS else f"{plain[:QUOTED_CHARACTERS]}…"
