"""A page's words as lines, each within one column."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2 as pdfium

from themegraph.layout.typography import BULLETS, is_note_mark
from themegraph.reading.pdf.glyphs import Glyphs, PrintedWord, Style

GUTTER = 0.7
"""The narrowest gap between columns, in line heights."""
CELL_GAP = 1.3
"""A gap of this many line heights divides the cells of a table."""
MIN_COLUMN_LINES = 4
MIN_COLUMN_CHARACTERS = 18


_NOTE_SIGNS = "0123456789*∗†‡§"
_FIGURES = re.compile(rf"([{_NOTE_SIGNS},–-]*[{_NOTE_SIGNS}])[.,;:)]*$")
_LINE_NUMBER = re.compile(r"(?!19\d\d|20\d\d)\d{1,4}")
_ACCENTS = dict(zip("¨´`ˆ˜ˇ¸˚", "\u0308\u0301\u0300\u0302\u0303\u030c\u0327\u030a", strict=True))
_LOOSE_ACCENT = re.compile(r"([¨´ˆ˜ˇ¸˚]|(?<=[a-z])`)([aeiıoucnyzAEIOUC]|(?<=ˇ)[rsSZ])")
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff\x7f-\x9f](?= )")
_UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff]")


@dataclass(slots=True)
class Line:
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
    first_word_width: float
    cells: int
    """How many parts wide gaps divide it into."""
    opens_note: bool
    """Whether it starts with a raised mark, as a footnote does."""

    depth: float
    """How far down the page it is, from 0 to 1."""

    def shares_column(self, other: "Line") -> bool:
        return self.page == other.page and self.left < other.right and other.left < self.right


def lines_of(page: pdfium.PdfTextPage, number: int) -> list[Line]:
    """The lines of a page, in the order drawn."""
    glyphs = Glyphs(page)
    rows = _split_at_gutters(_without_line_numbers(_rows(glyphs.words())))
    extent = glyphs.page_extent()
    lines = (_line(row, glyphs, number, extent) for row in rows)
    return [line for line in lines if line.text]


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
        text=_spelling(row, glyphs),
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
        opens_note=first.text[0] in _NOTE_SIGNS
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


def _spelling(row: list[PrintedWord], glyphs: Glyphs) -> str:
    """The words of a row, less the marks that point to notes."""
    spelling = ""
    for before, word in zip([None, *row], row, strict=False):
        text = word.text
        mark = (
            _raised_end(word, before, glyphs) if text.rstrip(".,;:)")[-1:] in _NOTE_SIGNS else None
        )
        if mark and is_note_mark(text[: mark.start] or spelling, text[mark]):
            spelling += f" {text[: mark.start]}".rstrip() + text[mark.stop :]
        else:
            spelling += text if _adjoins(before, word) else f" {text}"
    return _mended(spelling.strip())


def _raised_end(word: PrintedWord, before: PrintedWord | None, glyphs: Glyphs) -> slice | None:
    """The raised figures at the end of a word, before any punctuation."""
    figures = _FIGURES.search(word.text, max(0, len(word.text) - 30))
    if figures:
        for i in range(*figures.span(1)):
            beside = word if i else before
            if (
                beside
                and word.text[i] in _NOTE_SIGNS
                and glyphs.is_raised(word.start + i, beside.start)
            ):
                return slice(i, figures.end(1))
    return None


def _adjoins(before: PrintedWord | None, word: PrintedWord) -> bool:
    """PDFium sometimes puts a line break, and no space, between letters that touch."""
    return before is None or (
        word.start == before.start + len(before.text) + len("\r\n")
        and word.left - before.right < 0.12 * (before.bottom - before.top)
    )


def _mended(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _UNMAPPED.sub("", _SYMBOL_BULLET.sub("•", text))
    return _LOOSE_ACCENT.sub(_accented, text).strip()


def _accented(pair: re.Match[str]) -> str:
    """TeX prints an accent, steps back, and prints the letter under it."""
    return unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]])
