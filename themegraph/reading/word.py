"""Word documents, read straight from their XML: an object model is many times slower."""

import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zipfile import BadZipFile, ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.errors import LimitError
from themegraph.reading.apparatus import is_prose_table
from themegraph.reading.dates import stated_date
from themegraph.reading.formats import damaged_file, encrypted_file, suffix_of, unknown_format
from themegraph.reading.headings import MAX_HEADING_CHARACTERS, numbered_level
from themegraph.reading.marks import LIST_MARKER, ends_sentence, is_note_mark
from themegraph.reading.passages import Draft, Kind, Passage, with_title, with_worded_headings

MAX_UNPACKED_BYTES = 256 * 2**20
MIN_FULL_LINE = 60
BOLD_LEVEL = 7
"""A heading that is only bold ranks below those that have a style."""

_OLE = b"\xd0\xcf\x11\xe0"
"""The container of old .doc files, and of new files that have a password."""
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_ASIDE_STYLE = re.compile(
    r"toc.*|table of .*|index \d|caption|(?:foot|end)note text|bibliography|header|footer"
    r"|.*\bcode\b.*|html preformatted|macro text"
)
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")
_PAGE_POINTER = re.compile(r"\t\s{0,4}\d{1,4}\s*$")


def read(data: bytes, name: str) -> Draft:
    if data.startswith(_OLE):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise encrypted_file(name) if locked else unknown_format(name)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
            if not main:
                raise unknown_format(name)
            parts = [main, "word/styles.xml", "docProps/core.xml"]
            document, styles, properties = (_part(archive, part, name) for part in parts)
    except (
        BadZipFile,
        etree.XMLSyntaxError,
        zlib.error,
        EOFError,
        NotImplementedError,
        ValueError,
    ):
        is_word = suffix_of(name).startswith(".do")
        raise (damaged_file(name, "DOCX") if is_word else unknown_format(name)) from None
    # Fallbacks repeat a drawing's text for old programs; the others are tracked deletions.
    etree.strip_elements(
        document, "{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt", "{*}pPrChange", "{*}rPrChange"
    )
    body = Body(f"{{{etree.QName(document).namespace or ''}}}", _style_kinds(styles))
    passages = with_worded_headings(with_title(_rejoined(body.passages(document))))
    date = stated_date(properties.findtext("{*}created"))
    return Draft(passages, properties.findtext("{*}title"), date)


def _part(archive: ZipFile, part: str, name: str) -> Element:
    """One XML part. zipfile unpacks no more than the size that the archive declares."""
    if part not in archive.namelist():
        return etree.Element("absent")
    entry = archive.getinfo(part)
    if entry.flag_bits & 1:
        raise encrypted_file(name)
    if entry.file_size > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // 2**20} MB"
        message = f"The text of {name} unpacks to more than the limit of {limit}. Split it."
        raise LimitError("archive_too_large", message)
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    with archive.open(entry) as stream:
        return etree.parse(stream, parser).getroot()


def _rejoined(passages: Iterator[Passage]) -> list[Passage]:
    """A file that was converted from PDF has a paragraph break wherever a page ended."""
    groups: list[list[Passage]] = []
    for passage in passages:
        last = groups[-1][-1] if groups else None
        if (
            last
            and last.kind == passage.kind == "paragraph"
            and _breaks_off(last.text, passage.text)
        ):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return [replace(group[0], text="\n".join(part.text for part in group)) for group in groups]


def _breaks_off(text: str, following: str) -> bool:
    cut = len(text) > MIN_FULL_LINE and text[-1].islower() and not text.endswith((" and", " or"))
    return cut and following[:1].islower() and not LIST_MARKER.match(following)


def _value(element: Element | None) -> str | None:
    """The `val` attribute, in whichever of Word's namespaces; "" if the element has none."""
    if element is None:
        return None
    return next((str(value) for key, value in element.items() if key.endswith("}val")), "")


def _style_kinds(styles: Element) -> dict[str, tuple[Kind, int]]:
    """The styles that make a heading or an aside. Ids vary with Word's language; names do not."""
    kinds: dict[str, tuple[Kind, int]] = {}
    parents = {}
    for style in styles.iterfind("{*}style"):
        key = next((value for key, value in style.items() if key.endswith("}styleId")), "")
        name = (_value(style.find("{*}name")) or "").lower()
        if numbered := re.fullmatch(r"heading ([1-9])", name):
            kinds[key] = "heading", int(numbered[1])
        elif name == "title":
            kinds[key] = "heading", 0
        elif _ASIDE_STYLE.fullmatch(name):
            kinds[key] = "aside", 0
        elif outline := _outline(style):
            kinds[key] = outline
        else:
            parents[key] = _value(style.find("{*}basedOn")) or ""
    return {key: kinds[parent] for key, parent in parents.items() if parent in kinds} | kinds


def _outline(element: Element) -> tuple[Kind, int] | None:
    """Outline levels count from 0, and 9 is body text."""
    level = _value(element.find("{*}pPr/{*}outlineLvl"))
    if not level or level not in "0123456789":
        return None
    return ("paragraph", 0) if level == "9" else ("heading", int(level) + 1)


@dataclass(frozen=True)
class Body:
    """Reads the elements of one document."""

    w: str
    """The document's namespace, as a tag's prefix."""
    styles: dict[str, tuple[Kind, int]]

    def passages(self, parent: Element, in_table: bool = False) -> Iterator[Passage]:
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

    def _table(self, table: Element) -> Iterator[Passage]:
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
            yield Passage("\n".join("\t".join(row) for row in rows), "aside")

    def _paragraph(self, paragraph: Element, in_table: bool) -> Iterator[Passage]:
        text = self._text(paragraph).strip()
        if not text:
            return
        style = _value(paragraph.find(f"{self.w}pPr/{self.w}pStyle")) or ""
        kind, level = _outline(paragraph) or self.styles.get(style, ("paragraph", 0))
        if kind == "heading" and len(text) > 2 * MAX_HEADING_CHARACTERS:
            kind, level = "paragraph", 0
        if len(text) <= MAX_HEADING_CHARACTERS and kind == "paragraph" and not in_table:
            if _PAGE_POINTER.search(text):
                kind = "aside"
            elif (text.isupper() and numbered_level(text)) or self._is_bold_heading(
                paragraph, text
            ):
                kind, level = "heading", numbered_level(" ".join(text.split())) or BOLD_LEVEL
        if kind == "paragraph" and paragraph.find(f"{self.w}pPr/{self.w}numPr") is not None:
            text = f"• {text}"
        for part in (
            re.split(r"\n\s*\n|(?<=[.!?])[ \t]*\n", text) if kind == "paragraph" else [text]
        ):
            yield Passage(part, kind, level)

    def _is_bold_heading(self, paragraph: Element, text: str) -> bool:
        """Many writers make a heading by pressing Ctrl+B."""
        if (ends_sentence(text) and not text.isupper()) or text.endswith((",", ":")):
            return False
        return any(map(str.isalpha, text)) and all(
            _value(run.find(f"{self.w}rPr/{self.w}b")) not in (None, *_OFF)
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
                return _value(setting) not in _OFF
            if _value(setting) == "superscript":
                raised = formatting.getparent().findtext(f"{self.w}t") or ""
                return is_note_mark("".join(before[-4:]), raised)
        return False
