"""The words on a page, as PDFium sees them: their letters, place and type."""

import re
from ctypes import c_double, c_int, create_string_buffer
from dataclasses import dataclass
from math import atan2, degrees, hypot
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from themegraph.reading.pdf.strikes import without_struck_text
from themegraph.reading.symbol_fonts import is_symbol_font, shown_by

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
_PRIVATE_SYMBOL = re.compile("[\uf020-\uf0ff]")

Box = tuple[float, float, float, float]
"""A left, right, top and bottom, with the page turned to be read."""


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
    """A type's size in points, and its face."""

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
        self.text = without_struck_text(self._with_symbols(self._text()), self.page)
        """The page's text, with each character at PDFium's index for it."""
        illegible = len(_ILLEGIBLE.findall(self.text))
        self.is_legible = illegible <= (1 - MIN_LEGIBLE_SHARE) * len("".join(self.text.split()))
        self._lines: dict[int, list[re.Match[str]]] = {}
        for line in _PRINTED_LINE.finditer(self.text if self.is_legible else ""):
            if word := _WORD.search(self.text, *line.span()):
                self._lines.setdefault(self._angle(word.start()), []).append(line)

    def angles(self) -> list[int]:
        """Return the angle at which most of the text runs, and then any others square to it."""
        weight = {angle: sum(len(line[0]) for line in at) for angle, at in self._lines.items()}
        angles = sorted(weight, key=lambda angle: -weight[angle])
        return angles[:1] + [angle for angle in angles[1:] if angle % 90 == 0]

    def words(self, angle: int) -> list[PrintedWord]:
        """Turn the page to read at this angle, and return the words on it in the order drawn."""
        self._turn = angle
        text = self.text.translate(_HYPHENS)
        left, right, top, bottom = self.page_box()
        words = (
            self._word(word[0], word.start())
            for line in self._lines[angle]
            for word in _WORD.finditer(text, *line.span())
        )
        return [
            word
            for word in words
            if word.right >= left
            and word.left <= right
            and word.bottom >= top
            and word.top <= bottom
        ]

    def page_box(self) -> Box:
        """Return the part of the page that is shown, which a crop may have made smaller."""
        return self._turned(*self.page.parent.get_bbox())

    def box(self, index: int) -> Box:
        """Return the box around a character."""
        box = self._box
        raw.FPDFText_GetLooseCharBox(self.page.raw, index, box)
        return self._turned(box.left, box.bottom, box.right, box.top)

    def _turned(self, left: float, bottom: float, right: float, top: float) -> Box:
        match self._turn:
            case 90:
                return bottom, top, left, right
            case 180:
                return -right, -left, bottom, top
            case 270:
                return -top, -bottom, -right, -left
        return left, right, -top, -bottom

    def is_raised(self, index: int, beside: int) -> bool:
        """Whether a character's ink is above its neighbour's baseline, as a note mark's is."""
        left, bottom, right, top = self.page.get_charbox(index)
        x, y = c_double(), c_double()
        raw.FPDFText_GetCharOrigin(self.page.raw, beside, x, y)
        rise = {90: x.value - right, 180: y.value - top, 270: left - x.value}
        return bool(rise.get(self._turn, bottom - y.value) > MIN_RISE * self.size(beside))

    def size(self, index: int) -> float:
        """Return a character's type size as printed, in points."""
        raw.FPDFText_GetMatrix(self.page.raw, index, self._matrix)
        scale = hypot(self._matrix.c, self._matrix.d)
        return round(abs(float(raw.FPDFText_GetFontSize(self.page.raw, index))) * scale, 1) or 1.0

    def style(self, index: int) -> Style:
        """Return a character's size and face."""
        font = self._font(index)
        if font not in self._faces:
            name, flags = font[0].decode("latin-1"), font[1]
            self._faces[font] = (
                bool(_BOLD.search(name) or flags & _BOLD_FLAG),
                bool(_ITALIC.search(name) or flags & _ITALIC_FLAG),
                bool(_FIXED.search(name)),
            )
        return Style(self.size(index), *self._faces[font])

    def _font(self, index: int) -> tuple[bytes, int]:
        self._name.value = b""
        raw.FPDFText_GetFontInfo(self.page.raw, index, self._name, len(self._name), self._flags)
        return self._name.value, self._flags.value

    def _with_symbols(self, text: str) -> str:
        """Word exports the Symbol font's μ and ≥ as private-use characters."""

        def shown(code: re.Match[str]) -> str:
            font = self._font(code.start())[0].decode("latin-1")
            return shown_by(font, code[0]) if is_symbol_font(font) else code[0]

        return _PRIVATE_SYMBOL.sub(shown, text)

    def _text(self) -> str:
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
