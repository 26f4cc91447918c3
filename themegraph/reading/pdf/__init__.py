"""PDF. It records where each letter is printed, so lines, columns and paragraphs are inferred."""

import re
import threading
from contextlib import closing

import pypdfium2 as pdfium

from themegraph.errors import InputError, LimitError
from themegraph.model.document import MAX_CHARACTERS, too_long
from themegraph.reading.dates import stated_date
from themegraph.reading.formats import damaged_file, encrypted_file
from themegraph.reading.passages import Extraction
from themegraph.reading.pdf.columns import in_reading_order
from themegraph.reading.pdf.lines import Line, lines_of
from themegraph.reading.pdf.margins import without_margins
from themegraph.reading.pdf.paragraphs import passages_of
from themegraph.reading.pdf.typography import body_style, even_out_sizes

MAX_PAGES = 20_000

_PDFIUM = threading.Lock()
"""PDFium must not be called from two threads at once, even for different files."""
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")


def read(data: bytes, name: str) -> Extraction:
    with _PDFIUM, closing(_opened(data, name)) as pdf:
        pages = _pages(pdf, name)
        title, created = (_property(pdf, key) for key in ("Title", "CreationDate"))
    even_out_sizes(pages)
    body = body_style(pages)
    pages = [in_reading_order(lines) for lines in without_margins(pages, body)]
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
    day = _DATE.match(created)
    date = stated_date("-".join(day.groups())) if day else None
    return Extraction(passages_of(pages, body), title, date, warnings=warnings)


def _opened(data: bytes, name: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in _LOCKED
        raise (encrypted_file(name) if locked else damaged_file(name, "PDF")) from None


def _pages(pdf: pdfium.PdfDocument, name: str) -> list[list[Line]]:
    if len(pdf) > MAX_PAGES:
        message = f"{name} is past the limit of {MAX_PAGES:,} pages. Split it."
        raise LimitError("too_many_pages", message)
    pages: list[list[Line]] = []
    characters = broken = 0
    for number in range(len(pdf)):
        try:
            with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                characters += text.count_chars()
                if characters > MAX_CHARACTERS:
                    raise too_long(f"{MAX_CHARACTERS:,} characters")
                pages.append(lines_of(text, number))
        except pdfium.PdfiumError:
            pages.append([])
            broken += 1
    if broken == len(pages):
        raise damaged_file(name, "PDF")
    return pages


def _property(pdf: pdfium.PdfDocument, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""
