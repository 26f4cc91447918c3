"""The typographic signs that every reader goes by."""

import re

from themegraph.model.document import Span

CJK = "\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff60"
"""Scripts that put no space between words, as the inside of a character class."""
BULLETS = "•◦▪▫■□●○‣⁃·➢►✓\uf0a7\uf0b7"
CLOSERS = "\"'”’»›)]）」』*_ \u00a0\u202f"
FULL_STOPS = tuple(".!?…。！？")

LIST_MARKER = re.compile(
    rf"[{BULLETS}]\s*|[-*+–]\s+|(?:\(?(?:\d{{1,3}}|[a-zA-Z]|[ivx]{{2,4}})\)|(?:\d{{1,3}}|[a-z])\.)\s+"
)
UNDERLINE = re.compile(r"([-=~^*_])\1{2,}")

_NOTE_MARK = re.compile(r"[\d\s,*∗†‡§()\[\]–-]{1,30}")
_BEFORE_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|[A-Z]{2}|\d{4}|[.,;:!?)”’\"%])\s?$")
_NUMBERS = r"[1-9]\d{0,2}(?:\s{0,3}[,;–-]\s{0,3}\d{1,3}){0,20}"
_CITATION = re.compile(rf"\[(?:{_NUMBERS}|\^\w{{1,20}}|citation\s+needed|note\s+\d+|edit)\]")


_AUTHOR_YEAR = re.compile(
    r"\((?:(?:e\.g\.|cf\.|see|see also),?\s+)?[A-Z][^()\d]{1,60}(?:,|al\.)"
    r"\s+(?:19|20)\d\d[^()]{0,300}\)"
)

_STATUTE = re.compile(
    r"\b\d{1,2}\s+(?:U\.S\.C\.|C\.F\.R\.|CFR)\s+"
    r"(?:§§?\s*|[Pp]art\s+)?\d\w*(?:[.-]\d\w*)*(?:\(\w{1,4}\))*"
)
_RAISED_NUMBER = re.compile(r"[⁰¹²³⁴-⁹](?<=[.,;:”\"].)[⁰¹²³⁴-⁹]*")


def ends_sentence(line: str) -> bool:
    """Whether a line ends in a full stop or its like, before any quotes or citation marks."""
    if line.endswith("]"):
        line = line[:-40] + _CITATION.sub("", line[-40:])
    return line.rstrip(CLOSERS).endswith(FULL_STOPS)


def citation_marks(text: str) -> list[Span]:
    """Where a text has "[3, 7-9]", "(Roe, 2019)", "28 U.S.C. § 586(b)" or a raised note number.

    Each span takes in the space before it.
    """
    marks = [mark.span() for mark in _CITATION.finditer(text)] if "[" in text else []
    if "(" in text:
        marks += [mark.span() for mark in _AUTHOR_YEAR.finditer(text)]
    if "U.S.C" in text or "C.F.R" in text or "CFR" in text:
        marks += [mark.span() for mark in _STATUTE.finditer(text)]
    if "¹" in text or "²" in text:
        marks += [mark.span() for mark in _RAISED_NUMBER.finditer(text)]
    return [(_before_spaces(text, start), end) for start, end in marks]


def _before_spaces(text: str, offset: int) -> int:
    while offset and text[offset - 1].isspace():
        offset -= 1
    return offset


def is_note_mark(before: str, raised: str) -> bool:
    """Whether raised characters point to a note, unlike the powers in m², x² and 10³."""
    return bool(_NOTE_MARK.fullmatch(raised) and _BEFORE_NOTE_MARK.search(before[-8:]))
