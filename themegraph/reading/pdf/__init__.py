"""PDF. It records where each letter is printed, so lines, columns and paragraphs are inferred."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium

from themegraph.errors import InputError, LimitError
from themegraph.layout.apparatus import could_be_running_head
from themegraph.model.document import MAX_CHARACTERS, too_long
from themegraph.reading.dates import stated_date
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction
from themegraph.reading.pdf.columns import in_reading_order
from themegraph.reading.pdf.forms import TypedText, typed_texts, with_answers
from themegraph.reading.pdf.glyphs import Glyphs
from themegraph.reading.pdf.lines import Line, lines_of
from themegraph.reading.pdf.margins import without_margins
from themegraph.reading.pdf.paragraphs import passages_of
from themegraph.reading.pdf.spelling import unmapped_characters
from themegraph.reading.pdf.typography import body_style, even_out_sizes
from themegraph.reading.refusals import damaged_file, encrypted_file

MAX_PAGES = 20_000
PAGES_NAMED = 10

_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once, even for different files."""
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
_NOT_LETTERS = re.compile(r"[\W\d]+")


class _PrintedPage(NamedTuple):
    lines: list[Line]
    typed: list[TypedText]
    shown: str
    """All of its text, as PDFium gives it."""
    unmapped: int
    """How many of its characters could not be read."""


def read(data: bytes, name: str) -> Extraction:
    """Read a PDF's text layer and its forms' answers. Each passage is marked with its pages."""
    with _PDFIUM, closing(_opened(data, name)) as pdf:
        is_xfa = pdf.get_formtype() == pdfium.raw.FORMTYPE_XFA_FULL
        if pdf.get_formtype() == pdfium.raw.FORMTYPE_ACRO_FORM:
            pdf.init_forms()
        printed = _pages(pdf, name)
        title, created = (_property(pdf, key) for key in ("Title", "CreationDate"))
    pages = [page.lines for page in printed]
    even_out_sizes(pages)
    body = body_style(pages)
    pages = [
        with_answers(in_reading_order(lines), printed[number].typed, number, body)
        for number, lines in enumerate(without_margins(pages, body))
    ]
    if not any(pages):
        raise InputError(
            "no_text_layer",
            f"{name} has no text layer that can be read: it may be a scan. "
            "Run OCR on it first, for example with ocrmypdf.",
        )
    warnings = [
        f"Page {number} has no usable text. If it is a scan, run OCR on the file."
        for number, lines in enumerate(pages, 1)
        if not lines
    ]
    if garbled := [number for number, page in enumerate(printed, 1) if page.unmapped]:
        count = sum(page.unmapped for page in printed)
        where = ", ".join(map(str, garbled[:PAGES_NAMED])) + "…" * (len(garbled) > PAGES_NAMED)
        warnings.append(
            f"Characters whose font does not say what they are were left out: {count:,} in all, "
            f"on page{'s' * (len(garbled) > 1)} {where}. If words are missing, run OCR on the file."
        )
    if is_xfa:
        warnings.append("This is an XFA form, whose pages were not read. Print it to a new PDF.")
    day = _DATE.match(created)
    date = stated_date("-".join(day.groups())) if day else None
    return Extraction(
        passages_of(pages, body), title, date, warnings=warnings, visible=_visible(printed)
    )


def _opened(data: bytes, name: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in _LOCKED
        raise (encrypted_file(name) if locked else damaged_file(name, "PDF")) from None


def _pages(pdf: pdfium.PdfDocument, name: str) -> list[_PrintedPage]:
    if len(pdf) > MAX_PAGES:
        message = f"{name} is past the limit of {MAX_PAGES:,} pages. Split it."
        raise LimitError("too_many_pages", message)
    pages: list[_PrintedPage] = []
    characters = broken = 0
    for number in range(len(pdf)):
        try:
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                characters += text.count_chars()
                if characters > MAX_CHARACTERS:
                    raise too_long(f"{MAX_CHARACTERS:,} characters")
                glyphs = Glyphs(text)
                shown = text.get_text_bounded() if glyphs.is_legible else ""
                unmapped = unmapped_characters(glyphs.text) if glyphs.is_legible else 0
                typed = list(typed_texts(page))
                pages.append(_PrintedPage(lines_of(glyphs, number), typed, shown, unmapped))
        except pdfium.PdfiumError:
            pages.append(_PrintedPage([], [], "", 0))
            broken += 1
    if broken == len(pages):
        raise damaged_file(name, "PDF")
    return pages


def _visible(pages: list[_PrintedPage]) -> Iterator[VisibleText]:
    """Yield the lines that PDFium finds. One that recurs counts once, and a running head never."""
    lines = [
        (number, line, _NOT_LETTERS.sub("", line))
        for number, page in enumerate(pages, 1)
        for line in page.shown.splitlines()
    ]
    uses = Counter(letters for _, _, letters in lines)
    seen = set()
    for number, line, letters in lines:
        if letters not in seen and (uses[letters] == 1 or not could_be_running_head(line)):
            yield VisibleText(line, f"page {number}")
        seen.add(letters)


def _property(pdf: pdfium.PdfDocument, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""
