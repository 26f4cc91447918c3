"""Which line breaks of a plain text end a paragraph, and which only wrap it."""

import re
from itertools import accumulate

from themegraph.document import Span
from themegraph.reading.marks import CJK, LIST_MARKER, UNDERLINE, ends_sentence
from themegraph.reading.speakers import turn_openers

MAX_WRAP_WIDTH = 250
MIN_WRAPPED_SHARE = 0.2
"""Of the breaks inside a hard-wrapped text, at least this share plainly fall mid-sentence."""
RAGGED = 0.75
"""Lines copied from proportional type may fall this far short of the usual length."""

_FIRST_WORD = re.compile(rf"[{CJK}]|\S+")
_IDEOGRAPH = re.compile(f"[{CJK}]")
_HASH_HEADING = re.compile(r"#{1,6} ")


def paragraph_spans(text: str) -> list[Span]:
    """The paragraphs and headings of a text, less the white space around each."""
    # Windows programs that translate line ends twice write CR CR LF for one break.
    raw = (text.replace("\r\r\n", " \r\n") if "\r" in text else text).splitlines(keepends=True)
    lines = [line.strip() for line in raw]
    offsets = accumulate(map(len, raw), initial=0)
    inner = [i for i in range(1, len(lines)) if lines[i] and lines[i - 1]]
    wrapped = _wrapped_lines(raw, lines, inner) if inner else set()
    spans: list[Span] = []
    for i, (line, offset) in enumerate(zip(lines, offsets, strict=False)):
        if line:
            start = offset + raw[i].index(line[0])
            spans.append((spans.pop()[0] if i in wrapped else start, start + len(line)))
    return spans


def _wrapped_lines(raw: list[str], lines: list[str], inner: list[int]) -> set[int]:
    """Those of the `inner` lines, which follow no blank line, that go on with a paragraph."""
    sure = {i for i in inner if _runs_on(lines[i - 1], lines[i])}
    full = _full_reach(raw, lines, sure) if len(sure) >= MIN_WRAPPED_SHARE * len(inner) else None
    blank_lines_divide = len(inner) < 25 * (sum(map(bool, lines)) - len(inner) - 1)
    turns = turn_openers(lines)
    wrapped = sure - turns
    for i in inner:
        if i in sure or i in turns:
            continue
        before, line = lines[i - 1], lines[i]
        if UNDERLINE.fullmatch(line):
            wrapped.add(i)
        elif full and not (
            _HASH_HEADING.match(line) or _HASH_HEADING.match(before) or UNDERLINE.fullmatch(before)
        ):
            closed = ends_sentence(before)
            if closed and not blank_lines_divide and _indent(raw[i]) > _indent(raw[i - 1]):
                continue
            marked = LIST_MARKER.match(line) and not (
                blank_lines_divide and line[0] in "(0123456789"
            )
            needed = full if marked or (closed and not blank_lines_divide) else full * RAGGED
            if _reach(raw[i - 1], line) >= needed and not (marked and closed):
                wrapped.add(i)
    return wrapped


def _runs_on(before: str, line: str) -> bool:
    """Whether a line break plainly falls in the middle of a sentence."""
    if line[0].islower():
        return not (line[1:2] in ".)" and LIST_MARKER.match(line)) and before[0] != "#"
    if before[-1] < "\u2e80":
        return False
    return len(before) >= 20 and bool(_IDEOGRAPH.match(before[-1])) and not ends_sentence(before)


def _full_reach(raw: list[str], lines: list[str], sure: set[int]) -> int | None:
    """The reach at which this text's lines wrap, or None if they are not wrapped to a width."""
    sample = sorted(sure)[:: len(sure) // 200 + 1]
    reaches = sorted(_reach(raw[i - 1], lines[i]) for i in sample)
    full = reaches[len(reaches) // 10]
    return full if full <= MAX_WRAP_WIDTH else None


def _reach(raw_line: str, following: str) -> int:
    """How long a line would be with the next line's first word on it."""
    word = _FIRST_WORD.match(following)
    return len(raw_line.rstrip()) + 1 + (word.end() if word else 0)


def _indent(raw_line: str) -> int:
    return len(raw_line) - len(raw_line.lstrip())
