"""Running heads and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from themegraph.layout.apparatus import could_be_running_head
from themegraph.layout.speakers import turn_labels
from themegraph.layout.typography import BULLETS
from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line
from themegraph.reading.pdf.typography import USUAL_LEADING, is_larger, leadings

MAX_ROWS = 4
"""A head or a foot has at most this many rows."""
HEIGHT_TOLERANCE = 3
MIN_RUN_ON_WORDS = 10
"""Lines that run on for more words than this are prose, though no sentence ends in them."""
NOTICE_SHARE = 0.8
"""Prose is a notice only if it is the same on this share of the pages."""
MARGIN = 0.18
"""The share of a page, at its top and at its foot, where running heads may stand."""

_NUMBER = re.compile(r"\d+|\b[ivxlc]{1,6}\b")
_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:(?:page|p\.|seite|página) ?)?0(?: ?(?:of|/|-|von|de|sur) ?0)?\W*"
)


def without_margins(pages: list[list[Line]], body: Style) -> list[list[Line]]:
    """Return the pages less what stands apart at their top or foot and recurs, or numbers them."""
    leading = leadings(pages).get(body.size, USUAL_LEADING * body.size)
    flows = [[line for line in lines if not line.layer] for lines in pages]
    outer = [line for lines in flows for line in _outer_lines(lines, body, leading)]
    prose = {key: text for lines in flows for key, text in _prose(lines, body, leading)}
    prose |= _speakers_labels([line for lines in flows for line in lines])
    # All of a page that is printed twice recurs, and that shows nothing.
    distinct = set({tuple(line.text for line in flow): i for i, flow in enumerate(flows)}.values())
    by_wording: defaultdict[str, list[Line]] = defaultdict(list)
    for line in filter(_is_marginal, outer):
        by_wording[_NUMBER.sub("", line.text).replace(" ", "")].append(line)
    least = 2 if len(pages) <= 5 else 3
    running: list[Line] = []
    for alike in by_wording.values():
        if sum(line.page in distinct for line in alike) < least:
            continue
        sentences = [prose[id(line)] for line in alike if id(line) in prose]
        if 2 * len(sentences) < len(alike):
            running += _recurring([line for line in alike if id(line) not in prose], least, body)
        elif len(set(sentences)) == 1 and len(alike) >= max(3, NOTICE_SHARE * len(pages)):
            running += _recurring(alike, least, body)[1:]  # a notice on every page is read once
    # Heads that name the current section differ from page to page, but keep to one height.
    reserved = {
        (height, size)
        for size, lines in groupby(sorted(running, key=_size), key=_size)
        for height, numbers in _pages_by_height(list(lines)).items()
        if len(numbers) >= max(2, 0.4 * len(pages))
    }
    dropped = {id(line) for line in running} | {
        id(line)
        for line in outer
        if _PAGE_NUMBER.fullmatch(_NUMBER.sub("0", line.text))
        or (
            (_height(line), _size(line)) in reserved
            and not (is_larger(line.style, body) or id(line) in prose)
        )
    }
    kept = [[line for line in lines if id(line) not in dropped] for lines in pages]
    # Where the pages are all alike, what recurs is all that there is to read.
    return kept if any(kept) or not any(len(line.text) > 30 for line in outer) else pages


def _outer_lines(lines: list[Line], body: Style, leading: float) -> Iterator[Line]:
    """The first and last few rows of a page, as far as a gap parts them from the rest."""
    ordered = sorted(lines, key=lambda line: line.bottom)
    seen: set[int] = set()
    for inwards in (ordered, ordered[::-1]):
        rows = apart = 0
        for i, (line, following) in enumerate(zip(inwards, [*inwards[1:], None], strict=False)):
            step = abs(following.bottom - line.bottom) if following else 2 * leading
            rows += step > HEIGHT_TOLERANCE
            if step > 1.4 * leading or (step > HEIGHT_TOLERANCE and is_larger(body, line.style)):
                apart = i + 1
            if rows == MAX_ROWS:
                break
        yield from (line for line in inwards[:apart] if id(line) not in seen)
        seen.update(map(id, inwards[:apart]))


def _prose(lines: list[Line], body: Style, leading: float) -> Iterator[tuple[int, str]]:
    """Yield the id of each line of running text in the body's size, and its sentences."""
    runs: list[list[Line]] = []
    for line in lines:
        if is_larger(body, line.style) or is_larger(line.style, body):
            continue
        step = line.bottom - runs[-1][-1].bottom if runs else 0
        if not (0 < step < 1.4 * leading and line.text[0].islower()):
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        text = " ".join(line.text for line in run)
        if not could_be_running_head(text) or (len(run) > 1 and text.count(" ") > MIN_RUN_ON_WORDS):
            yield from ((id(line), text) for line in run)


def _speakers_labels(lines: list[Line]) -> dict[int, str]:
    """Return the lines that name a speaker, by id. They recur, but they belong to the text."""
    labels = turn_labels([line.text for line in lines])
    is_conversation = len({label.speaker for label in labels.values()} - {None}) > 1
    return {id(lines[i]): lines[i].text for i in labels} if is_conversation else {}


def _is_marginal(line: Line) -> bool:
    return not MARGIN < line.depth < 1 - MARGIN and line.text[0] not in BULLETS


def _recurring(alike: list[Line], least: int, body: Style) -> list[Line]:
    """Those of some like-worded lines that keep their height over several pages."""
    first = alike[0]
    prominent = first.style.size > 1.2 * body.size or (first.style.bold and len(first.text) < 30)
    content = (prominent and not first.style.italic) or (
        first.style == body and first.text[-1] == "."
    )
    if content and len({line.text for line in alike}) > 1:
        return []  # "Chapter 1" and "Chapter 2", or sentences that differ only in a figure
    pages = _pages_by_height(alike)
    return [line for line in alike if len(pages[_height(line)]) >= least]


def _pages_by_height(lines: list[Line]) -> dict[int, set[int]]:
    pages = defaultdict(set)
    for line in lines:
        for near in (-1, 0, 1):
            pages[_height(line) + near].add(line.page)
    return pages


def _size(line: Line) -> float:
    return line.style.size


def _height(line: Line) -> int:
    return round(line.bottom / HEIGHT_TOLERANCE)
