"""Where a text cites a source.

A citation that a sentence can do without, such as "[3]" or "(Roe, 2019)", is muted. The names in
"Roe (2019) shows" are part of their sentence, so they are only marked.
"""

import re
from collections.abc import Iterator

from themegraph.layout.typography import BRACKETED_NOTE
from themegraph.model.document import Span

AUTHORS_REACH = 80
"""The names of a citation stand within this many characters before its year."""
DATELINE_REACH = 400
"""A dateline stands within this many characters of the start, past a headline."""

_AUTHOR_YEAR = re.compile(
    r"\((?:(?:e\.g\.|cf\.|see|see also),?\s+)?[A-Z][^()\d]{1,60}(?:,|al\.)"
    r"\s+(?:19|20)\d\d[^()]{0,300}\)"
)
_STATUTE = re.compile(
    r"\b\d{1,2}\s+(?:U\.S\.C\.|C\.F\.R\.|CFR)\s+"
    r"(?:§§?\s*|[Pp]art\s+)?\d\w*(?:[.-]\d\w*)*(?:\(\w{1,4}\))*"
)
_RAISED_NUMBER = re.compile(r"[⁰¹²³⁴-⁹](?<=[.,;:”\"].)[⁰¹²³⁴-⁹]*")

_CLOSING_YEAR = re.compile(r"(?:18|19|20)(?<!\S\w..)\d\d[a-z]? ?[);]")
_ET_AL = re.compile(r"et(?<!\w..)\s+al\b")
_WORD_OR_SIGN = re.compile(r"al\.|[\w'’-]+|\S")
_AMONG_AUTHORS = frozenset(["and", "&", "et", "al", "al.", ",", "und", "y", "e"])
_BEFORE_AUTHORS = frozenset("As Although Both By Following For In See Unlike When While".split())
_AGENCY = re.compile(r"\((\w+)\) ?(?:--?|[–—])\s")


def removable_citations(text: str) -> list[Span]:
    """Return where a text has "[3, 7-9]", "(Roe, 2019)", "28 U.S.C. § 586(b)" or a note's number.

    Each span takes in the space before it.
    """
    spans = [found.span() for found in BRACKETED_NOTE.finditer(text)] if "[" in text else []
    if "(" in text:
        spans += [found.span() for found in _AUTHOR_YEAR.finditer(text)]
    if "U.S.C" in text or "C.F.R" in text or "CFR" in text:
        spans += [found.span() for found in _STATUTE.finditer(text)]
    if "¹" in text or "²" in text:
        spans += [found.span() for found in _RAISED_NUMBER.finditer(text)]
    return [(_before_spaces(text, start), end) for start, end in spans]


def cited_names(text: str) -> Iterator[Span]:
    """Yield the names in "(Lee and Park 2004)", "Lee (2004)", "Lee et al." and "OSLO (Wire) -"."""
    for pattern in (_CLOSING_YEAR, _ET_AL):
        for found in pattern.finditer(text):
            if (start := _first_author(text, found.start())) is not None:
                yield start, found.end()
    if agency := _AGENCY.search(text, 0, DATELINE_REACH):
        yield agency.span(1)


def _first_author(text: str, end: int) -> int | None:
    """Find where the surnames before `end` start. "Blade Runner (1982)" is too long to be one."""
    words = list(_WORD_OR_SIGN.finditer(text, max(0, end - AUTHORS_REACH), end))
    if words and words[-1][0] == "(":
        words.pop()
    names: list[int] = []
    after_name = False
    for word in reversed(words):
        is_name = word[0][0].isupper() and not word[0].isupper()
        if is_name and after_name:
            if word[0] not in _BEFORE_AUTHORS:
                names.pop()
            break
        if is_name:
            names.append(word.start())
        elif word[0] not in _AMONG_AUTHORS:
            break
        after_name = is_name
    return names[-1] if names else None


def _before_spaces(text: str, offset: int) -> int:
    while offset and text[offset - 1].isspace():
        offset -= 1
    return offset
