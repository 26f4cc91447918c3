"""A page's words as lines, each within one column."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from themegraph.layout.apparatus import is_data
from themegraph.layout.typography import BULLETS, ends_sentence
from themegraph.reading.pdf.glyphs import Glyphs, PrintedWord, Style
from themegraph.reading.pdf.spelling import NOTE_SIGNS, spelling_of

GUTTER = 0.7
"""The narrowest gap between columns, in line heights."""
CELL_GAP = 1.3
"""A gap of this many line heights divides the cells of a table."""
MIN_COLUMN_LINES = 4
MIN_COLUMN_CHARACTERS = 18
MIN_ROTATED_WORDS = 5

_LINE_NUMBER = re.compile(r"(?!19\d\d|20\d\d)\d{1,4}")


@dataclass(slots=True)
class Line:
    """A line of print. Distances are in points, rightwards and downwards as it is read."""

    text: str
    page: int
    left: float
    right: float
    top: float
    bottom: float
    style: Style
    """What the whole line has in common: it is bold only if it is bold throughout."""
    opening: Style
    closing: Style
    first_word_width: float = 0
    cells: int = 1
    """How many parts wide gaps divide it into."""
    opens_note: bool = False
    """Whether it starts with a raised mark, as a footnote does."""
    depth: float = 0.5
    """How far down the page it is, from 0 to 1."""
    layer: int = 0
    """0 for the page's own flow of text. A rotated block or a form's answer has one of its own."""

    def shares_column(self, other: "Line") -> bool:
        """Whether this line stands above or below another, in the same flow of text."""
        overlaps = self.left < other.right and other.left < self.right
        return overlaps and self.page == other.page and self.layer == other.layer


def lines_of(glyphs: Glyphs, number: int) -> list[Line]:
    """Return a page's lines in the order drawn, and after them any prose that runs another way."""
    found: list[Line] = []
    angles = glyphs.angles()
    for angle in angles:
        rows = _split_at_gutters(_without_line_numbers(_rows(glyphs.words(angle))))
        extent = glyphs.page_box()[2:]
        lines = [line for row in rows if (line := _line(row, glyphs, number, extent)).text]
        if angle != angles[0]:
            if not _is_prose(lines):
                continue  # a stamp, a watermark, or the label of an axis
            for line in lines:
                line.layer = (angle - angles[0]) % 360
        found += lines
    return found


def _is_prose(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    is_long = text.count(" ") >= MIN_ROTATED_WORDS
    return is_long and any(ends_sentence(line.text) for line in lines) and not is_data(text)


def _rows(words: list[PrintedWord]) -> list[list[PrintedWord]]:
    """Runs of words that were drawn from left to right at one height."""
    rows: list[list[PrintedWord]] = []
    top = bottom = left = 0.0
    for word in words:
        height = word.bottom - word.top
        overlap = min(bottom, word.bottom) - max(top, word.top)
        if rows and overlap >= 0.4 * min(height, bottom - top) and word.left > left - height:
            rows[-1].append(word)
            # A row is as high as its words, not as a raised mark or a dropped capital.
            if len(word.text) > 2 or len(rows[-1]) == 2:
                top, bottom = word.top, word.bottom
        else:
            rows.append([word])
            top, bottom = word.top, word.bottom
        left = word.left
    return rows


def _without_line_numbers(rows: list[list[PrintedWord]]) -> list[list[PrintedWord]]:
    """Bills, court records and manuscripts number their lines in the margin."""
    numbered = [row for row in rows if _LINE_NUMBER.fullmatch(row[0].text)]
    counting = sum(int(b[0].text) == int(a[0].text) + 1 for a, b in pairwise(numbered))
    if counting < max(10, len(rows) / 3):
        return rows
    margin = {row[0] for row in numbered}
    return [words for row in rows if (words := row[row[0] in margin :])]


def _gaps(row: list[PrintedWord], width: float) -> list[int]:
    """The places in a row that have a gap of so many line heights before them."""
    least = width * (row[-1].bottom - row[-1].top)
    return [i for i in range(1, len(row)) if row[i].left - row[i - 1].right > least]


def _split_at_gutters(rows: list[list[PrintedWord]]) -> list[list[PrintedWord]]:
    """Some programs draw across the columns. A gutter is a gap that many rows of prose share."""
    gaps = [_gaps(row, GUTTER) for row in rows]
    shared: Counter[int] = Counter()
    for row, places in zip(rows, gaps, strict=True):
        if places:
            wordy = [_is_wordy(row[a:b]) for a, b in pairwise([0, *places, len(row)])]
            between = (i for n, i in enumerate(places) if wordy[n] and wordy[n + 1])
            shared.update(round(row[i].left) for i in between)
    gutters = [x - 2 for x, count in shared.items() if count >= MIN_COLUMN_LINES]
    if not gutters:
        return rows
    split = []
    for row, places in zip(rows, gaps, strict=True):
        cuts = [i for i in places if any(row[i - 1].right < x < row[i].left for x in gutters)]
        split += [row[a:b] for a, b in pairwise([0, *cuts, len(row)])]
    return split


def _is_wordy(words: list[PrintedWord]) -> bool:
    return sum(letter.isalpha() for word in words for letter in word.text) >= MIN_COLUMN_CHARACTERS


def _line(row: list[PrintedWord], glyphs: Glyphs, page: int, extent: tuple[float, float]) -> Line:
    lettered = [word for word in row if len(word.text) > 1 and word.text[1].isalpha()] or row
    samples = [lettered[i] for i in sorted({0, len(lettered) // 2, len(lettered) - 1})]
    styles = [glyphs.style(word.start + (len(word.text) - 1) // 2) for word in samples]
    sizes, bold, italic, fixed = zip(*styles, strict=True)
    size = sorted(sizes)[len(sizes) // 2]
    typical = samples[sizes.index(size)]
    first = row[0]
    marked = len(row) > 1 and (len(first.text) == 1 or first.text[-1] in ".)" + BULLETS)
    return Line(
        text=spelling_of(row, glyphs),
        page=page,
        left=first.left,
        right=max(first.right, row[-1].right),
        top=typical.top,
        bottom=typical.bottom,
        style=Style(size, all(bold), all(italic), all(fixed)),
        opening=styles[0],
        closing=styles[-1],
        first_word_width=min(first.right - first.left, 10 * size),
        depth=(typical.bottom - extent[0]) / max(1, extent[1] - extent[0]),
        cells=_cells(row[marked:]),
        opens_note=first.text[0] in NOTE_SIGNS
        and glyphs.is_raised(first.start, row[-1].start + len(row[-1].text) - 1),
    )


def _cells(row: list[PrintedWord]) -> int:
    """Justified prose may have wide gaps too, but then all of its gaps are wide."""
    leaders = 2 * any("....." in word.text for word in row)
    wide = _gaps(row, GUTTER)
    if not wide:
        return 1 + leaders
    widths = [word.left - before.right for before, word in pairwise(row)]
    least = min(3 * min(widths), CELL_GAP * (row[-1].bottom - row[-1].top))
    return 1 + leaders + sum(widths[i - 1] > least and row[i - 1].text[-1] != "." for i in wide)
