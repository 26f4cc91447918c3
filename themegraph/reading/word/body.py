"""The paragraphs and tables of a Word document, as passages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.layout.apparatus import is_prose_table
from themegraph.layout.headings import MAX_HEADING_CHARACTERS, numbered_level
from themegraph.layout.typography import ends_sentence
from themegraph.reading.passages import Kind, Piece
from themegraph.reading.word.runs import ParagraphText, paragraph_text
from themegraph.reading.word.styles import Styles, outline_of, value_of

BOLD_LEVEL = 7
"""A heading that is only bold ranks below those that have a style."""
_SEALED = {"resolve_entities": False, "no_network": True, "remove_comments": True}
"""The parser's settings, by which a file cannot bring in another."""

_OUTER = ("{*}p", "{*}tbl", "{*}altChunk")
_CONTENT = ("{*}t", "{*}sym", "{*}ffData", "{*}altChunk")
_SUPERSEDED = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt", "{*}pPrChange", "{*}rPrChange")
"""A drawing's text repeated for old programs, pronunciation guides, and tracked deletions."""
_BREAK_BETWEEN_PARAGRAPHS = re.compile(r"\n[ \t]*\n|(?<=[.!?])[ \t]*\n")
_PROMPT = re.compile(r"Click |Choose |Enter |Type |\[")
_PAGE_POINTER = re.compile(r"\t\s{0,4}\d{1,4}\s*$")


@dataclass
class Body:
    """Reads one part of a document: its main text, its notes or its comments."""

    styles: Styles
    embedded: dict[str, list[Piece]] = field(default_factory=dict)
    """The passages of the files that stand in the text, by the id of their relationship."""
    shown: list[str] = field(default_factory=list)
    """Each paragraph's characters as stored, gathered as it is read, less the hidden ones."""
    _w: str = ""
    _unended: str = ""
    """The text of paragraphs whose end was deleted, which goes on in the next."""

    def read(self, xml: IO[bytes]) -> Iterator[Piece]:
        """Read each outermost paragraph or table as soon as it is parsed, and then let it go."""
        for _, element in etree.iterparse(xml, tag=_OUTER, **_SEALED):
            if next(element.iterancestors(*_OUTER, *_SUPERSEDED), None) is not None:
                continue
            self._w = w = element.tag[: element.tag.find("}") + 1]
            if self._unended or next(element.iter(*_CONTENT), None) is not None:
                self._accept_changes(element)
                paragraphs = list(element.iter(f"{w}p"))
                yield from self._passages([element])
                self.shown += ("".join(t.text or "" for t in p.iter("{*}t")) for p in paragraphs)
            element.clear()
            while (before := element.getprevious()) is not None and before.tag != f"{w}sdtPr":
                element.getparent().remove(before)
        if self._unended:
            yield Piece(self._unended)

    def _accept_changes(self, element: Element) -> None:
        """Remove what is deleted, repeated, or only a prompt in a control that nobody filled in."""
        w = self._w
        for deletion in element.iter(f"{w}del", f"{w}moveFrom"):
            owners = list(islice(deletion.iterancestors(), 3))
            if [owner.tag for owner in owners] == [f"{w}rPr", f"{w}pPr", f"{w}p"]:
                owners[-1].set("unended", "yes")
        etree.strip_elements(element, *_SUPERSEDED)
        around = [(control, element) for control in element.iterancestors(f"{w}sdt")]
        for control, content in around + [(sdt, sdt) for sdt in element.iter(f"{w}sdt")]:
            if control.find(f"{w}sdtPr/{w}showingPlcHdr") is not None and self._is_prompt(content):
                etree.strip_elements(content, f"{w}r")

    def _is_prompt(self, content: Element) -> bool:
        """Programs that fill in a form may leave its controls marked as empty, so look again."""
        styles = (self.styles.name(value_of(style)) for style in content.iter(f"{self._w}rStyle"))
        text = "".join(t.text or "" for t in content.iter(f"{self._w}t"))
        return "placeholder text" in styles or bool(_PROMPT.match(text))

    def _passages(self, parent: Iterable[Element], in_table: bool = False) -> Iterator[Piece]:
        for element in parent:
            if element.tag == f"{self._w}p":
                boxes = list(element.iter(f"{self._w}txbxContent"))
                for box in boxes:
                    box.getparent().remove(box)
                yield from self._paragraph(element, in_table)
                for box in boxes:
                    yield from self._passages(box, in_table)
            elif element.tag == f"{self._w}tbl":
                yield from self._table(element)
            elif element.tag == f"{self._w}altChunk":
                yield from self.embedded.pop(value_of(element, "id") or "", [])
            else:
                yield from self._passages(element, in_table)

    def _table(self, table: Element) -> Iterator[Piece]:
        """Read a table of data as one aside, and one that lays out prose or tables by its cells."""
        rows = [
            [list(self._passages(cell, in_table=True)) for cell in self._own(row, "tc")]
            for row in self._own(table, "tr")
        ]
        texts = [[" ".join(" ".join(p.text for p in cell).split()) for cell in row] for row in rows]
        nests = next(table.iterdescendants(f"{self._w}tbl"), None) is not None
        if nests or is_prose_table([text for row in texts for text in row]):
            yield from (piece for row in rows for cell in row for piece in cell)
        else:
            yield Piece("\n".join("\t".join(row) for row in texts), "aside")

    def _own(self, parent: Element, tag: str) -> Iterator[Element]:
        """Yield a table's rows or a row's cells, even within controls, but not a nested table's."""
        for child in parent:
            yield from [child] if child.tag == self._w + tag else self._own(child, tag)

    def _paragraph(self, paragraph: Element, in_table: bool) -> Iterator[Piece]:
        wording = paragraph_text(paragraph, self._w, self.styles)
        if paragraph.get("unended") and not in_table:
            self._unended += wording.text
            return
        text, self._unended = (self._unended + wording.text).strip(), ""
        if not text:
            return
        kind, level = self._kind(paragraph, wording._replace(text=text), in_table)
        if kind != "paragraph":
            yield Piece(text, kind, level)
            return
        if paragraph.find(f"{self._w}pPr/{self._w}numPr") is not None:
            text = f"• {text}"
        yield from map(Piece, _BREAK_BETWEEN_PARAGRAPHS.split(text))

    def _kind(self, paragraph: Element, wording: ParagraphText, in_table: bool) -> tuple[Kind, int]:
        text = wording.text
        style = value_of(paragraph.find(f"{self._w}pPr/{self._w}pStyle"))
        kind, level = outline_of(paragraph) or self.styles.kind(style)
        if kind == "heading" and len(text) > 2 * MAX_HEADING_CHARACTERS:
            return "paragraph", 0
        if len(text) < 500 and paragraph.find("{*}oMathPara") is not None:
            return "aside", 0
        if kind != "paragraph" or in_table or len(text) > MAX_HEADING_CHARACTERS:
            return kind, level
        if _PAGE_POINTER.search(text):
            return "aside", 0
        numbered = numbered_level(" ".join(text.split()))
        if (numbered and text.isupper()) or (wording.bold and _could_be_heading(text)):
            return "heading", numbered or BOLD_LEVEL
        return kind, level


def _could_be_heading(text: str) -> bool:
    """Many writers make a heading by pressing Ctrl+B, but they stress sentences that way too."""
    is_sentence = (ends_sentence(text) and not text.isupper()) or text.endswith((",", ":"))
    return not is_sentence and any(map(str.isalpha, text))
