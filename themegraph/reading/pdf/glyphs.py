"""The words on a page, as PDFium sees them: their letters, place and type."""

import re
from collections import Counter
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from math import atan2, degrees, hypot
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

MIN_RISE = 0.2
"""In type sizes."""
MIN_LEGIBLE_SHARE = 0.7
"""A font without a character map gives control codes and private characters for letters."""

_PRINTED_LINE = re.compile(r"[^\r\n\ufffe\x02]+[\ufffe\x02]?")
"""PDFium puts one of these two codes for a hyphen at the end of a line, and no line break."""
_HYPHENS = str.maketrans("\ufffe\x02\u00ad", "---")
_WORD = re.compile(r"\S+")
_ILLEGIBLE = re.compile("[\0\1\3-\x08\x0e-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd\uffff]")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi)|-Medi(?:Ital)?$|CMBX|CMB\d|SFBX|Lin\w+T[BZ]|[.-]BI?$"
)
_ITALIC = re.compile(r"(?i:ital|oblique)|CMTI|SFTI|Lin\w+TI|[.-]I$")
_FIXED = re.compile(r"(?i:courier|mono(?!type)|consol|menlo|typewriter)|CMTT|SFTT|NimbusMon")
_BOLD_FLAG, _ITALIC_FLAG = 1 << 18, 1 << 6


class PrintedWord(NamedTuple):
    """Distances are in points, rightwards and downwards as the page is read."""

    text: str
    start: int
    """The index of its first character."""
    left: float
    right: float
    top: float
    bottom: float


class Style(NamedTuple):
    size: float
    bold: bool = False
    italic: bool = False
    fixed: bool = False


@dataclass
class Glyphs:
    """One page's characters. Each question is a call into C, so few are asked of each word."""

    page: pdfium.PdfTextPage

    def __post_init__(self) -> None:
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._name, self._flags = create_string_buffer(128), c_int()
        self._faces: dict[tuple[bytes, int], tuple[bool, bool, bool]] = {}
        self._turn = 0

    def words(self) -> list[PrintedWord]:
        """The words in the order drawn. Stamps and watermarks, at another angle, are left out."""
        text = self._text()
        if len(_ILLEGIBLE.findall(text)) > (1 - MIN_LEGIBLE_SHARE) * len("".join(text.split())):
            return []
        lines = [
            (line, self._angle(word.start()))
            for line in _PRINTED_LINE.finditer(text)
            if (word := _WORD.search(text, *line.span()))
        ]
        weight: Counter[int] = Counter()
        for line, angle in lines:
            weight[angle] += len(line[0])
        self._turn = max(weight, key=weight.__getitem__, default=0)
        text = text.translate(_HYPHENS)
        return [
            self._word(word[0], word.start())
            for line, angle in lines
            if angle == self._turn
            for word in _WORD.finditer(text, *line.span())
        ]

    def page_extent(self) -> tuple[float, float]:
        """The page's own top and bottom."""
        left, bottom, right, top = self.page.parent.get_bbox()
        return {90: (left, right), 180: (bottom, top), 270: (-right, -left)}.get(
            self._turn, (-top, -bottom)
        )

    def box(self, index: int) -> tuple[float, float, float, float]:
        """A character's left, right, top and bottom, with the page turned to be read."""
        box = self._box
        raw.FPDFText_GetLooseCharBox(self.page.raw, index, box)
        match self._turn:
            case 90:
                return box.bottom, box.top, box.left, box.right
            case 180:
                return -box.right, -box.left, box.bottom, box.top
            case 270:
                return -box.top, -box.bottom, -box.right, -box.left
        return box.left, box.right, -box.top, -box.bottom

    def is_raised(self, index: int, beside: int) -> bool:
        """Whether a character's ink is above its neighbour's baseline, as a note mark's is."""
        left, bottom, right, top = self.page.get_charbox(index)
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self.page.raw, beside, x, y)
        rise = {90: x.value - right, 180: y.value - top, 270: left - x.value}
        return bool(rise.get(self._turn, bottom - y.value) > MIN_RISE * self.size(beside))

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.page.raw, index, self._matrix)
        scale = hypot(self._matrix.c, self._matrix.d)
        return round(abs(float(raw.FPDFText_GetFontSize(self.page.raw, index))) * scale, 1) or 1.0

    def style(self, index: int) -> Style:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self.page.raw, index, self._name, len(self._name), self._flags)
        font = self._name.value, self._flags.value
        if font not in self._faces:
            name, flags = font[0].decode("latin-1"), font[1]
            self._faces[font] = (
                bool(_BOLD.search(name) or flags & _BOLD_FLAG),
                bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
                bool(_FIXED.search(name)),
            )
        return Style(self.size(index), *self._faces[font])

    def _text(self) -> str:
        """The page's text, with each character at PDFium's index for it."""
        count = self.page.count_chars()
        text: str = self.page.get_text_range(errors="surrogatepass") if count > 0 else ""
        if len(text) == count:
            return text
        codes = (raw.FPDFText_GetUnicode(self.page.raw, index) for index in range(count))
        return "".join(chr(min(code, 0x10FFFF)) for code in codes)

    def _angle(self, index: int) -> int:
        raw.FPDFText_GetMatrix(self.page.raw, index, self._matrix)
        return round(degrees(atan2(self._matrix.b, self._matrix.a)) / 15) * 15 % 360

    def _word(self, text: str, index: int) -> PrintedWord:
        left, right, top, bottom = self.box(index)
        if len(text) > 1:
            end_left, end_right, end_top, end_bottom = self.box(index + len(text) - 1)
            left, right = min(left, end_left), max(right, end_right)
            if not text[0].isalpha() and end_bottom - end_top > bottom - top:  # a raised mark
                top, bottom = end_top, end_bottom
        return PrintedWord(text, index, left, right, top, bottom)
