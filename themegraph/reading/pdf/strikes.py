"""Struck-out text. A PDF draws the stroke as a line of its own, through the middle of the words."""

from collections.abc import Iterator
from ctypes import c_double, c_float

import pypdfium2 as pdfium
from pypdfium2 import raw

MAX_OBJECTS = 5000
"""A page that draws more is a chart or a map, and is not searched."""
MAX_THICKNESS = 3.0
"""In points, with the margin that PDFium leaves around a stroke."""
STROKE_HEIGHT = (0.12, 0.45)
"""Where a stroke lies above the baseline, as a share of the line's height."""
OVERHANG = 0.35
"""How far its ends may be from those of the letters, in the same unit. A table's rule is longer."""


def without_struck_text(text: str, page: pdfium.PdfTextPage) -> str:
    """Return a page's text with spaces in place of the characters that are struck out."""
    for left, right, height in _level_strokes(page.parent):
        first, last = (
            raw.FPDFText_GetCharIndexAtPos(page, x, height, 6, 0.5) for x in (left + 1, right - 1)
        )
        if (
            0 <= first < last
            and _strikes(page, first, height, left, "left")
            and _strikes(page, last, height, right, "right")
        ):
            text = text[:first] + " " * (last + 1 - first) + text[last + 1 :]
    return text


def _level_strokes(page: pdfium.PdfPage) -> Iterator[tuple[float, float, float]]:
    """Yield the left end, the right end and the height of each thin, level line."""
    count = raw.FPDFPage_CountObjects(page)
    left, bottom, right, top = (c_float() for _ in range(4))
    for index in range(count if count <= MAX_OBJECTS else 0):
        drawn = raw.FPDFPage_GetObject(page.raw, index)
        if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
            raw.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
            if top.value - bottom.value <= MAX_THICKNESS < right.value - left.value:
                yield left.value, right.value, (top.value + bottom.value) / 2


def _strikes(page: pdfium.PdfTextPage, index: int, height: float, end: float, side: str) -> bool:
    """Whether a stroke goes through a character, and ends at this side of it."""
    box, x, baseline = raw.FS_RECTF(), c_double(), c_double()
    raw.FPDFText_GetLooseCharBox(page, index, box)
    raw.FPDFText_GetCharOrigin(page, index, x, baseline)
    size = box.top - box.bottom
    low, high = (share * size for share in STROKE_HEIGHT)
    return bool(
        low < height - baseline.value < high and abs(getattr(box, side) - end) < OVERHANG * size
    )
