"""The paragraphs and tables of a Word document, as passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from lxml.etree import _Element as Element

from themegraph.layout.apparatus import is_prose_table
from themegraph.layout.headings import MAX_HEADING_CHARACTERS, numbered_level
from themegraph.layout.typography import ends_sentence, is_note_mark
from themegraph.reading.passages import Kind, Piece
from themegraph.reading.word.styles import Styles, outline_of, value_of

BOLD_LEVEL = 7
"""A heading that is only bold ranks below those that have a style."""

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
_BREAK_BETWEEN_PARAGRAPHS = re.compile(r"\n[ \t]*\n|(?<=[.!?])[ \t]*\n")
_PAGE_POINTER = re.compile(r"\t\s{0,4}\d{1,4}\s*$")


@dataclass(frozen=True)
class Body:
    """Reads the elements of one document."""

    w: str
    """The document's namespace, as a tag's prefix."""
    styles: Styles

    def passages(self, parent: Iterable[Element], in_table: bool = False) -> Iterator[Piece]:
        for element in parent:
            if element.tag == f"{self.w}p":
                boxes = list(element.iter(f"{self.w}txbxContent"))
                for box in boxes:
                    box.getparent().remove(box)
                yield from self._paragraph(element, in_table)
                for box in boxes:
                    yield from self.passages(box, in_table)
            elif element.tag == f"{self.w}tbl":
                yield from self._table(element)
            else:
                yield from self.passages(element, in_table)

    def _table(self, table: Element) -> Iterator[Piece]:
        rows = [
            [
                " ".join(" ".join(map(self._text, cell.iter(f"{self.w}p"))).split())
                for cell in row.iter(f"{self.w}tc")
            ]
            for row in table.iter(f"{self.w}tr")
        ]
        if is_prose_table([cell for row in rows for cell in row]):
            yield from self.passages(table, in_table=True)
        else:
            yield Piece("\n".join("\t".join(row) for row in rows), "aside")

    def _paragraph(self, paragraph: Element, in_table: bool) -> Iterator[Piece]:
        text = self._text(paragraph).strip()
        if not text:
            return
        kind, level = self._kind(paragraph, text, in_table)
        if kind != "paragraph":
            yield Piece(text, kind, level)
            return
        if paragraph.find(f"{self.w}pPr/{self.w}numPr") is not None:
            text = f"• {text}"
        yield from map(Piece, _BREAK_BETWEEN_PARAGRAPHS.split(text))

    def _kind(self, paragraph: Element, text: str, in_table: bool) -> tuple[Kind, int]:
        style = value_of(paragraph.find(f"{self.w}pPr/{self.w}pStyle")) or ""
        kind, level = outline_of(paragraph) or self.styles.get(style, ("paragraph", 0))
        if kind == "heading" and len(text) > 2 * MAX_HEADING_CHARACTERS:
            return "paragraph", 0
        if kind != "paragraph" or in_table or len(text) > MAX_HEADING_CHARACTERS:
            return kind, level
        if _PAGE_POINTER.search(text):
            return "aside", 0
        numbered = numbered_level(" ".join(text.split()))
        if (numbered and text.isupper()) or self._is_bold_heading(paragraph, text):
            return "heading", numbered or BOLD_LEVEL
        return kind, level

    def _is_bold_heading(self, paragraph: Element, text: str) -> bool:
        """Many writers make a heading by pressing Ctrl+B."""
        if (ends_sentence(text) and not text.isupper()) or text.endswith((",", ":")):
            return False
        return any(map(str.isalpha, text)) and all(
            value_of(run.find(f"{self.w}rPr/{self.w}b")) not in (None, *_OFF)
            for run in paragraph.iter(f"{self.w}r")
            if (run.findtext(f"{self.w}t") or "").strip()
        )

    def _text(self, paragraph: Element) -> str:
        parts: list[str] = []
        for run in paragraph.iter(f"{self.w}r"):
            for child in run:
                tag = str(child.tag)[len(self.w) :]
                if tag == "t":
                    parts.append(child.text or "")
                elif tag == "rPr" and self._is_unread(child, parts):
                    break
                elif tag in _SIGNS:
                    parts.append(_SIGNS[tag])
        return "".join(parts)

    def _is_unread(self, formatting: Element, before: list[str]) -> bool:
        """Whether a run is hidden, or is a raised number after a word, and so a citation."""
        for setting in formatting.iterchildren(f"{self.w}vanish", f"{self.w}vertAlign"):
            if setting.tag == f"{self.w}vanish":
                return value_of(setting) not in _OFF
            if value_of(setting) == "superscript":
                raised = formatting.getparent().findtext(f"{self.w}t") or ""
                return is_note_mark("".join(before[-4:]), raised)
        return False
