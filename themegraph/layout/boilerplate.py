"""Credits, notices, captions and forms: they are in a text, but it is not about them.

No word makes one by itself. Each also needs the place or the shape that it has in print.
"""

import re
from collections.abc import Iterator
from itertools import chain

from themegraph.layout.apparatus import is_caption, names_sources
from themegraph.layout.numbering import section_name
from themegraph.layout.typography import ends_sentence
from themegraph.model.document import Block, Span

FORM_REACH = 20
"""A form's first field is among this many blocks, and a field runs on for no more than this."""
MAX_CAPTION_CHARACTERS = 600
"""A longer paragraph that opens as a caption has run on into the text around it."""

_NAMES = r"(?:[ /](?:[A-Z][\w.'’-]*|for|on|via|of|the|and)){1,8}"
_LINE_END = r"[.)]?(?:[ \t]*(?:[\r\n]|$)|(?<=[.)]) )"
_NOTICE = re.compile(
    r"©(?:\s*[\dA-Z]| (?:the|by) )"
    r"|C(?:opyright|OPYRIGHT) (?:\([Cc]\)|(?:19|20)\d\d(?! (?!by )[a-z]))"
    r"|A(?:ll [Rr]ights [Rr]eserved|LL RIGHTS RESERVED)(?! [a-z])"
    r"|Permission to make digital or hard copies"
    r"|ISBN(?:-1[03])?:? ?\d[\d -]{8}"
)
_PICTURE_CREDIT = re.compile(
    r"(?:Photo|Photograph|Picture|Image|Illustration|PHOTO|IMAGE)s?"
    rf"(?:(?: credits?| source| copyright)? ?:|(?: by| courtesy){_NAMES}(?={_LINE_END}))"
)
_SOURCE_CREDIT = re.compile(r"(?:Source|Credit|SOURCE|CREDIT)s? ?:")
_PICTURE_AGENCY = re.compile(
    r"Getty(?:(?<=[/(].....)|(?<=via .....)|(?<![^\n].....))(?: Images)?(?=[/)]|\.?[ \t]*(?:\n|$))"
)
_CLOSING_SECTION = re.compile(r"(?i)acknowledge?ments?|key ?words|remerciements|danksagung")

_FIELD = re.compile(r"([A-Z][A-Za-z' /-]{0,40}) ?:(?:\s|$)")
_SUMMARY_FIELDS = frozenset(["summary", "abstract"])
_CLERICAL_FIELD = re.compile(
    r"(?:to|from|b?cc|re|subject|sent|(?:effective |issue |due )?date|time|location|venue|agency"
    r"|action|address|addresse|(?:for further information )?contact|e-?mail|phone|tel|fax|author"
    r"|prepared (?:by|for)|approved by|version|status|ref|reference|docket|attendee|present|absent"
    r"|apologie|chair|distribution|classification)s?"
)


def credit_lines(text: str) -> Iterator[Span]:
    """Yield the words that show a sentence to be a copyright notice or a picture's credit."""
    for notice in _NOTICE.finditer(text):
        yield notice.span()
    # As one pattern, these two would take three times as long to seek.
    for credit in chain(_PICTURE_CREDIT.finditer(text), _SOURCE_CREDIT.finditer(text)):
        before = text[max(0, credit.start() - 40) : credit.start()].rstrip(" \t")
        # "Sales rose (Source: a survey)" says something of its own, and "A view (Photo: Lee)" not.
        bracketed = before.endswith("(") and credit[0][0] != "S"
        if bracketed or before[-1:] in ("", "\n", "\r") or ends_sentence(before):
            yield credit.span()
    for agency in _PICTURE_AGENCY.finditer(text):
        yield agency.span()


def boilerplate(text: str, blocks: list[Block]) -> Iterator[Span]:
    """Yield the paragraphs that are captions, back matter, or a form's preamble."""
    prose = [block for block in blocks if block.kind != "aside"]
    in_back_matter = False
    for block in prose:
        opening = text[block.start : min(block.end, block.start + 80)]
        if block.kind == "heading":
            closing = _CLOSING_SECTION.fullmatch(section_name(opening))
            in_back_matter = bool(closing) or names_sources(opening)
        elif in_back_matter or (
            block.end - block.start <= MAX_CAPTION_CHARACTERS and is_caption(opening)
        ):
            yield block.start, block.end
    if len(prose) > 2:
        yield from ((block.start, block.end) for block in _preamble(text, prose[: 3 * FORM_REACH]))


def _preamble(text: str, blocks: list[Block]) -> list[Block]:
    """Find the clerical fields of a notice, a memo or minutes: "AGENCY:", "To:", "Present:"."""
    labels = {
        i: label[1].strip().lower()
        for i, block in enumerate(blocks)
        if not block.speaker and (label := _FIELD.match(text, block.start, block.end))
    }
    clerical = {i for i, label in labels.items() if _CLERICAL_FIELD.fullmatch(label)}
    i = min(clerical, default=FORM_REACH)
    if i >= FORM_REACH:
        return []
    found: list[int] = []
    seen: set[str] = set()
    while i in labels and labels[i] not in seen:
        seen.add(labels[i])
        following = next((later for later in labels if later > i), i + FORM_REACH)
        runs_on = text[blocks[i].end - 1] == ":" and following - i < FORM_REACH
        end = following if runs_on else i + 1
        if i in clerical:
            found += range(i, end)
        elif labels[i] in _SUMMARY_FIELDS and len(found) > 1:
            found += range(min(found))  # the publisher's words above a form that sums itself up
        i = end
    return [blocks[i] for i in found] if len(clerical.intersection(found)) > 1 else []
