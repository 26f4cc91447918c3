"""Which line breaks of a plain text end a paragraph, and which only wrap it."""

import re
from dataclasses import dataclass
from itertools import accumulate
from statistics import mode

from themegraph.layout.speakers import turn_openers
from themegraph.layout.typography import CJK, LIST_MARKER, UNDERLINE, ends_sentence
from themegraph.model.document import Span

MIN_WRAP_WIDTH = 30
MAX_WRAP_WIDTH = 250
MIN_WRAPPED_SHARE = 0.2
"""Of the breaks inside a hard-wrapped text, at least this share plainly fall mid-sentence."""
MAX_PARAGRAPH_LINES = 25
"""If blank lines are further apart than this on average, they divide more than paragraphs."""
RAGGED = 0.75
"""Lines copied from proportional type may fall this far short of the usual length."""

_FIRST_WORD = re.compile(rf"[{CJK}]|\S+")
_IDEOGRAPH = re.compile(f"[{CJK}]")
_OWN_LINE = re.compile(r"#{1,6} |```")


@dataclass(frozen=True)
class LineFilling:
    """How a hard-wrapped text was wrapped. A line's reach includes the next line's first word."""

    full: int
    """The reach at which a line usually wraps."""
    least: int
    """The least reach at which one does."""
    margin: int
    """The indent of a line that goes on with a paragraph."""
    blank_lines_divide: bool

    def wraps(self, raw_before: str, raw_line: str) -> bool:
        """Whether a line goes on with the paragraph of the line before it."""
        before, line = raw_before.strip(), raw_line.strip()
        if _OWN_LINE.match(line) or _OWN_LINE.match(before) or UNDERLINE.fullmatch(before):
            return False
        reach, closed = _reach(raw_before, line), ends_sentence(before)
        if LIST_MARKER.match(line) and not (self.blank_lines_divide and line[0] in "(0123456789"):
            return reach >= self.full and not closed
        indented = _indent(raw_line) > self.margin
        if indented and (closed or not self.blank_lines_divide) and not LIST_MARKER.match(before):
            return False
        if self.blank_lines_divide:
            return reach >= self.full * RAGGED
        return reach >= (self.full if closed else max(self.least, self.full * RAGGED))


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
    if len(sure) < MIN_WRAPPED_SHARE * len(inner):
        sure |= _filled_lines(raw, lines, inner)
    wrapping = _wrapping(raw, lines, sorted(sure), len(inner))
    likely = {
        i
        for i in inner
        if i not in sure
        and (UNDERLINE.fullmatch(lines[i]) or (wrapping and wrapping.wraps(raw[i - 1], raw[i])))
    }
    return (sure | likely) - turn_openers(lines)


def _runs_on(before: str, line: str) -> bool:
    """Whether a line break plainly falls in the middle of a sentence."""
    if line[0].islower():
        listed = line[1:2] in ".)" and LIST_MARKER.match(line)
        return not listed and before[-1] not in ".!?" and before[0] not in "#`"
    if before[-1] < "\u2e80":
        return False
    return len(before) >= 20 and bool(_IDEOGRAPH.match(before[-1])) and not ends_sentence(before)


def _filled_lines(raw: list[str], lines: list[str], inner: list[int]) -> set[int]:
    """Where few lines start with a small letter, lines that all run to one width show wrapping."""
    width = max(map(len, lines))
    if not MIN_WRAP_WIDTH <= width <= MAX_WRAP_WIDTH:
        return set()
    filled = {
        i
        for i in inner
        if _reach(raw[i - 1], lines[i]) > width
        and not (ends_sentence(lines[i - 1]) or LIST_MARKER.match(lines[i]))
    }
    return filled if 2 * len(filled) > len(inner) else set()


def _wrapping(raw: list[str], lines: list[str], sure: list[int], inner: int) -> LineFilling | None:
    """What the `sure` lines show of the wrapping, or None if the text is not wrapped to a width."""
    if len(sure) < MIN_WRAPPED_SHARE * inner:
        return None
    sample = sure[:: len(sure) // 200 + 1]
    reaches = sorted(_reach(raw[i - 1], lines[i]) for i in sample)
    widest = max(len(raw[i - 1].rstrip()) for i in sample)
    full = min(reaches[len(reaches) // 10], widest + 1)
    blank_gaps = sum(map(bool, lines)) - inner - 1
    wrapping = LineFilling(
        full=full,
        least=min(full, reaches[len(reaches) // 50]),
        margin=mode(_indent(raw[i]) for i in sample),
        blank_lines_divide=inner < MAX_PARAGRAPH_LINES * blank_gaps,
    )
    return wrapping if full <= MAX_WRAP_WIDTH else None


def _reach(raw_line: str, following: str) -> int:
    word = _FIRST_WORD.match(following)
    return len(raw_line.rstrip()) + 1 + (word.end() if word else 0)


def _indent(raw_line: str) -> int:
    return len(raw_line) - len(raw_line.lstrip())
