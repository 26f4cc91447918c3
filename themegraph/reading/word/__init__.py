"""Word documents, streamed from their XML: an object model is many times slower and larger."""

import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import IO
from zipfile import BadZipFile, ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.errors import LimitError
from themegraph.layout.typography import LIST_MARKER
from themegraph.reading.dates import stated_date
from themegraph.reading.formats import damaged_file, encrypted_file, suffix_of, unknown_format
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings
from themegraph.reading.word.body import Body
from themegraph.reading.word.styles import Styles, style_kinds

MAX_UNPACKED_BYTES = 256 * 2**20
MAX_SIDE_PART_BYTES = 16 * 2**20
"""For the styles and the properties."""
MIN_FULL_LINE = 60

_OLE = b"\xd0\xcf\x11\xe0"
"""The container of old .doc files, and of new files that have a password."""
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_DANGLING = re.compile(r"(?i) (?:of|the|and|for)$")
_SEALED = {"resolve_entities": False, "no_network": True, "remove_comments": True}
_DAMAGE = (BadZipFile, etree.XMLSyntaxError, zlib.error, EOFError, NotImplementedError, ValueError)
_SUPERSEDED = ("{*}Fallback", "{*}del", "{*}moveFrom", "{*}rt", "{*}pPrChange", "{*}rPrChange")
"""A drawing's text repeated for old programs, pronunciation guides, and tracked deletions."""


def read(data: bytes, name: str) -> Extraction:
    if data.startswith(_OLE):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise encrypted_file(name) if locked else unknown_format(name)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            main = next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)
            if not main:
                raise unknown_format(name)
            styles = style_kinds(_side_part(archive, "word/styles.xml", name))
            properties = _side_part(archive, "docProps/core.xml", name)
            with _opened(archive, main, MAX_UNPACKED_BYTES, name) as xml:
                passages = _rejoined(_passages(xml, styles))
    except _DAMAGE:
        is_word = suffix_of(name).startswith(".do")
        raise (damaged_file(name, "DOCX") if is_word else unknown_format(name)) from None
    date = stated_date(properties.findtext("{*}created"))
    return Extraction(
        with_worded_headings(with_title(passages)), properties.findtext("{*}title"), date
    )


def _opened(archive: ZipFile, part: str, limit: int, name: str) -> IO[bytes]:
    """zipfile unpacks no more than the size that the archive declares, so that size is checked."""
    entry = archive.getinfo(part)
    if entry.flag_bits & 1:
        raise encrypted_file(name)
    if entry.file_size > limit:
        message = (
            f"In {name}, {part} unpacks past the limit of {limit // 2**20} MB. Split the file."
        )
        raise LimitError("archive_too_large", message)
    return archive.open(entry)


def _side_part(archive: ZipFile, part: str, name: str) -> Element:
    if part not in archive.namelist():
        return etree.Element("absent")
    with _opened(archive, part, MAX_SIDE_PART_BYTES, name) as xml:
        return etree.parse(xml, etree.XMLParser(**_SEALED)).getroot()


def _passages(xml: IO[bytes], styles: Styles) -> Iterator[Piece]:
    """Each outermost paragraph or table is read as soon as it is parsed, and then let go."""
    outer = ("{*}p", "{*}tbl")
    for _, element in etree.iterparse(xml, tag=outer, **_SEALED):
        if next(element.iterancestors(*outer, *_SUPERSEDED), None) is None:
            etree.strip_elements(element, *_SUPERSEDED)
            namespace = element.tag[: element.tag.find("}") + 1]
            yield from Body(namespace, styles).passages([element])
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _rejoined(passages: Iterator[Piece]) -> list[Piece]:
    """A file that was converted from PDF has a paragraph break wherever a page ended.

    Writers also press Enter to break a long heading.
    """
    groups: list[list[Piece]] = []
    for passage in passages:
        if groups and _breaks_off(groups[-1][-1], passage):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return [replace(group[0], text="\n".join(part.text for part in group)) for group in groups]


def _breaks_off(passage: Piece, following: Piece) -> bool:
    text = passage.text
    if passage.kind == following.kind == "heading":
        return bool(_DANGLING.search(text))
    cut = len(text) > MIN_FULL_LINE and text[-1].islower() and not text.endswith((" and", " or"))
    goes_on = following.text[:1].islower() and not LIST_MARKER.match(following.text)
    return passage.kind == following.kind == "paragraph" and cut and goes_on
