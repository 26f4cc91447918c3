"""The text of one Word paragraph, from its runs."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lxml.etree import _Element as Element

from themegraph.layout.typography import raised_text
from themegraph.reading.symbol_fonts import is_symbol_font, shown_by
from themegraph.reading.word.equations import equation_text
from themegraph.reading.word.styles import Formatting, Styles, value_of

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


class ParagraphText(NamedTuple):
    """What a paragraph says, less what is hidden or struck out."""

    text: str
    bold: bool
    """Whether all of it was made bold by hand."""


def paragraph_text(paragraph: Element, w: str, styles: Styles) -> ParagraphText:
    """Read a paragraph whose tags start with `w`. Its hidden runs are emptied."""
    runs = [run for run in _runs(paragraph, w, styles) if run[0]]
    parts: list[str] = []
    # Word cuts runs anywhere, even between the sign and the digit of a power.
    for raised, group in groupby(runs, key=lambda run: run[1].raised):
        text = "".join(text for text, _ in group)
        if raised and len(mark := text.strip()) < 30:
            text = text.replace(mark, raised_text(parts[-1] if parts else "", mark))
        parts.append(text)
    bold = all(formatting.bold for text, formatting in runs if not text.isspace())
    return ParagraphText("".join(parts), bold)


def _runs(paragraph: Element, w: str, styles: Styles) -> Iterator[tuple[str, Formatting]]:
    style = value_of(paragraph.find(f"{w}pPr/{w}pStyle"))
    plain = styles.formatting(style, None)
    for run in list(paragraph.iter(f"{w}r", "{*}oMath")):
        if run.tag != f"{w}r":
            yield equation_text(run), plain
            continue
        formatting = plain
        if len(run) and (properties := run[0]).tag == f"{w}rPr":
            if len(properties) and properties[0].tag == f"{w}rStyle":
                formatting = styles.formatting(style, value_of(properties[0]))
            formatting = formatting.under(properties)
        if formatting.hidden:
            run.clear()
        elif not formatting.struck:
            yield "".join(_characters(child, w, formatting.font) for child in run), formatting


def _characters(element: Element, w: str, font: str) -> str:
    tag = str(element.tag)[len(w) :]
    if tag == "t":
        text = element.text or ""
        return shown_by(font, text) if font and is_symbol_font(font) else text
    if tag == "sym":
        font = value_of(element, "font") or ""
        code = chr(int(value_of(element, "char") or "20", 16))
        return shown_by(font, code) if is_symbol_font(font) else code
    if tag == "fldChar":
        return _form_answer(element, w)
    return _SIGNS.get(tag, "")


def _form_answer(field: Element, w: str) -> str:
    """Read an old form's check box or drop-down list, whose state is in no run."""
    if (box := field.find(f"{w}ffData/{w}checkBox")) is not None:
        states = (value_of(box.find(f"{w}{name}")) for name in ("checked", "default"))
        state = next((state for state in states if state is not None), "0")
        return "☐" if state in ("0", "false") else "☒"
    entries = field.findall(f"{w}ffData/{w}ddList/{w}listEntry")
    chosen = int(value_of(field.find(f"{w}ffData/{w}ddList/{w}result")) or 0)
    return (value_of(entries[chosen]) or "") if 0 <= chosen < len(entries) else ""
