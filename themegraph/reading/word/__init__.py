"""Word documents, streamed from their XML: an object model is many times slower and larger."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from lxml import etree

from themegraph.layout.apparatus import could_be_running_head
from themegraph.layout.typography import LIST_MARKER
from themegraph.reading.archives import OLE_OPENING, Archive, is_locked
from themegraph.reading.dates import stated_date
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings
from themegraph.reading.refusals import damaged_file, encrypted_file, suffix_of, unknown_format
from themegraph.reading.word.body import Body
from themegraph.reading.word.styles import Styles

MIN_FULL_LINE = 60
"""A shorter paragraph was not cut by the end of a page."""

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_NOTES = re.compile(r"word/(?:foot|end)notes\.xml")
_DIAGRAM = re.compile(r"word/diagrams/data\d*\.xml")
_MARGIN = re.compile(r"word/(header|footer|comments)\d*\.xml")
_DANGLING = re.compile(r"(?i) (?:of|the|and|for)$")


def read(data: bytes, name: str) -> Extraction:
    """Read a document as it stands with its tracked changes accepted. Its notes come last."""
    if data.startswith(OLE_OPENING):
        raise encrypted_file(name) if is_locked(data) else unknown_format(name)
    try:
        return _extraction(Archive(data, name, "DOCX"), may_embed=True)
    except (etree.XMLSyntaxError, ValueError, OverflowError):
        raise damaged_file(name, "DOCX") from None


def _extraction(archive: Archive, may_embed: bool) -> Extraction:
    parts = sorted({entry.filename for entry in archive.entries})
    main = next(filter(_MAIN_PART.fullmatch, parts), None)
    if not main:
        raise unknown_format(archive.name)
    body = Body(Styles(archive.xml("word/styles.xml", optional=True)))
    warnings: list[str] = []
    visible: list[VisibleText] = []
    for key, inner in _embedded(archive, main, may_embed):
        body.embedded[key] = inner.passages
        warnings += inner.warnings
        visible += inner.visible
    if objects := len(archive.related(main, "oleObject")):
        warnings.append(f"Embedded objects, such as old equations, were not read: {objects}.")

    passages = _rejoined(body.read(io.BytesIO(archive.read(main))))
    passages = with_worded_headings(with_title(passages))
    for part in parts:
        if _NOTES.fullmatch(part):
            notes = body.read(io.BytesIO(archive.read(part)))
            passages += (Piece(note.text, "aside") for note in notes)
        elif _DIAGRAM.fullmatch(part):
            labels = ("".join(label.itertext()) for label in archive.xml(part).iter("{*}p"))
            passages.append(Piece("\n".join(labels), "aside"))
        elif margin := _MARGIN.fullmatch(part):
            visible += _margin_prose(archive.read(part), margin[1], body.styles)
    properties = archive.xml("docProps/core.xml", optional=True)
    return Extraction(
        passages,
        properties.findtext("{*}title"),
        stated_date(properties.findtext("{*}created")),
        warnings=warnings,
        visible=[VisibleText("\n".join(body.shown)), *visible],
    )


def _margin_prose(xml: bytes, place: str, styles: Styles) -> list[VisibleText]:
    """Return what comments, a header or a footer show, bar mere running heads. None is kept."""
    margin = Body(styles)
    list(margin.read(io.BytesIO(xml)))
    return [
        VisibleText(line, f"the {place}")
        for line in margin.shown
        if place == "comments" or not could_be_running_head(line)
    ]


def _embedded(archive: Archive, main: str, may_embed: bool) -> Iterator[tuple[str, Extraction]]:
    """Read each file that stands in the text, and yield it with the id that the text calls it."""
    within = []
    for key, part in archive.related(main, "aFChunk").items():
        from themegraph.reading.word.embedded import read_embedded  # few files need HTML's parser

        inner = None
        if may_embed and part in archive and suffix_of(part) == ".docx":
            document = Archive(archive.read(part), archive.name, "DOCX")
            within += document.entries
            archive.check_room(within)
            inner = _extraction(document, may_embed=False)
        elif may_embed and part in archive:
            inner = read_embedded(archive.read(part), f"{archive.name}/{part}")
        warning = f"The embedded file {part} was not read. Save the document again in Word."
        yield key, inner or Extraction([], warnings=[warning])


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
