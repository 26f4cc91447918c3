"""Word documents, streamed from their XML: an object model is many times slower and larger."""

import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace
from zipfile import BadZipFile, ZipFile

from lxml import etree

from themegraph.layout.apparatus import could_be_running_head
from themegraph.layout.typography import LIST_MARKER
from themegraph.reading.dates import stated_date
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings
from themegraph.reading.refusals import damaged_file, encrypted_file, suffix_of, unknown_format
from themegraph.reading.word.body import Body
from themegraph.reading.word.parts import Parts
from themegraph.reading.word.styles import Styles

MIN_FULL_LINE = 60

_OLE = b"\xd0\xcf\x11\xe0"
"""The container of old .doc files, and of new files that have a password."""
_MAIN_PART = re.compile(r"word/document\d*\.xml")
_DANGLING = re.compile(r"(?i) (?:of|the|and|for)$")
_DAMAGE = (BadZipFile, etree.XMLSyntaxError, zlib.error, EOFError, NotImplementedError, ValueError)
_NOTES = re.compile(r"word/(?:foot|end)notes\.xml")
_DIAGRAM = re.compile(r"word/diagrams/data\d*\.xml")
_MARGIN = re.compile(r"word/(header|footer|comments)\d*\.xml")


def read(data: bytes, name: str) -> Extraction:
    """Read a document as it stands with its tracked changes accepted. Its notes come last."""
    if data.startswith(_OLE):
        locked = "EncryptedPackage".encode("utf-16-le") in data
        raise encrypted_file(name) if locked else unknown_format(name)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _extraction(Parts(archive, name), may_embed=True)
    except _DAMAGE:
        is_word = suffix_of(name).startswith(".do")
        raise (damaged_file(name, "DOCX") if is_word else unknown_format(name)) from None


def _extraction(parts: Parts, may_embed: bool) -> Extraction:
    main = next(filter(_MAIN_PART.fullmatch, parts.names), None)
    if not main:
        raise unknown_format(parts.name)
    styles = Styles(parts.tree("word/styles.xml"))
    body = Body(styles)
    warnings: list[str] = []
    visible: list[VisibleText] = []
    for key, part in parts.related(main, "aFChunk").items():
        if inner := _embedded(parts, part) if may_embed else None:
            body.embedded[key] = inner.passages
            warnings += inner.warnings
            visible += inner.visible
        else:
            warnings.append(f"The embedded file {part} was not read. Save the file again in Word.")
    if objects := len(parts.related(main, "oleObject")):
        warnings.append(
            f"Embedded objects, such as old equations, were not read: {objects} in all."
        )
    passages = with_worded_headings(with_title(_rejoined(body.read(parts.open(main)))))
    for part in parts.names:
        if _NOTES.fullmatch(part):
            passages += (Piece(note.text, "aside") for note in body.read(parts.open(part)))
        elif _DIAGRAM.fullmatch(part):
            labels = ("".join(label.itertext()) for label in parts.tree(part).iter("{*}p"))
            passages.append(Piece("\n".join(labels), "aside"))
        elif margin := _MARGIN.fullmatch(part):
            beside = Body(styles)
            list(beside.read(parts.open(part)))
            visible += [
                VisibleText(line, f"the {margin[1]}")
                for line in beside.shown
                if margin[1] == "comments" or not could_be_running_head(line)
            ]
    properties = parts.tree("docProps/core.xml")
    return Extraction(
        passages,
        properties.findtext("{*}title"),
        stated_date(properties.findtext("{*}created")),
        warnings=warnings,
        visible=[VisibleText("\n".join(body.shown)), *visible],
    )


def _embedded(parts: Parts, part: str) -> Extraction | None:
    from themegraph.reading.word.embedded import read_embedded

    if part not in parts.archive.NameToInfo:
        return None
    data = parts.open(part).read()
    if suffix_of(part) != ".docx":
        return read_embedded(data, f"{parts.name}/{part}")
    with ZipFile(io.BytesIO(data)) as archive:
        inner = Parts(archive, parts.name, parts.unpacked)
        extraction = _extraction(inner, may_embed=False)
    parts.unpacked = inner.unpacked
    return extraction


def _rejoined(passages: Iterable[Piece]) -> list[Piece]:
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
