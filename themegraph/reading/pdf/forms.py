"""What was typed onto a page, in a form's fields or in text boxes, apart from its print."""

from collections.abc import Callable, Iterator
from ctypes import c_ushort
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from themegraph.reading.pdf.glyphs import Style
from themegraph.reading.pdf.lines import Line

FIRST_LAYER = 360
"""Answers take the layers from here on, since those below are for text at an angle."""

_WORDED = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13


class TypedText(NamedTuple):
    """An answer and its box, in points rightwards and downwards."""

    text: str
    left: float
    right: float
    top: float
    bottom: float


def typed_texts(page: pdfium.PdfPage) -> Iterator[TypedText]:
    """Yield the answers on a page. Its document's forms must have been initialised."""
    box = raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if text := _text(annotation, page.formenv).strip():
                raw.FPDFAnnot_GetRect(annotation, box)
                yield TypedText(text, box.left, box.right, -box.top, -box.bottom)
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def with_answers(lines: list[Line], typed: list[TypedText], page: int, body: Style) -> list[Line]:
    """Put each answer after its question: the nearest line above it or to its left."""
    after: dict[int, list[Line]] = {}
    layer = FIRST_LAYER
    for answer in sorted(typed, key=lambda answer: (answer.top, answer.left)):
        asking = (
            (round(answer.top - line.top), abs(answer.left - line.right), i)
            for i, line in enumerate(lines)
            if not line.layer and line.top < answer.top + body.size and line.left < answer.right
        )
        *_, question = min(asking, default=(-1,))
        for text in filter(str.strip, answer.text.splitlines()):
            layer += 1
            line = Line(text.strip(), page, *answer[1:], body, body, body, layer=layer)
            after.setdefault(question, []).append(line)
    placed = (line for i, asked in enumerate(lines) for line in (asked, *after.get(i, ())))
    return [*after.get(-1, ()), *placed]


def _text(annotation: object, form: pdfium.PdfFormEnv | None) -> str:
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        return ""
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_FREETEXT:
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents")
    if kind != raw.FPDF_ANNOT_WIDGET:
        return ""
    if form is None:  # tools that merge files keep the fields, and lose the list of them
        is_text = _string(raw.FPDFAnnot_GetStringValue, annotation, b"FT") == "Tx"
        return _string(raw.FPDFAnnot_GetStringValue, annotation, b"V") if is_text else ""
    value = _string(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    if raw.FPDFAnnot_GetFormFieldType(form, annotation) in _WORDED:
        return "" if raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & _PASSWORD else value
    return f"☒ {value}" if raw.FPDFAnnot_IsChecked(form, annotation) else ""


def _string(getter: Callable[..., int], *arguments: object) -> str:
    """Call one of PDFium's functions for UTF-16 text: once for the size, and once to fill it."""
    size = getter(*arguments, None, 0)
    buffer = (c_ushort * (size // 2))()
    getter(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")
