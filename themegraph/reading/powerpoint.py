"""PowerPoint presentations, read from their XML so that pictures and films are never unpacked."""

from collections.abc import Iterator
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.reading.archives import Archive, is_locked
from themegraph.reading.dates import stated_date
from themegraph.reading.passages import Extraction
from themegraph.reading.refusals import encrypted_file
from themegraph.reading.slides import Slide, deck_of

_DECK = "ppt/presentation.xml"
_TITLES = ("title", "ctrTitle")
_FURNITURE = ("hdr", "ftr", "dt", "sldNum", "sldImg")
_TAGS = {"p": "p", "tbl": "table", "tr": "tr", "tc": "td"}


def read(data: bytes, name: str) -> Extraction:
    """Read the slides in the order in which they are shown."""
    if is_locked(data):
        raise encrypted_file(name)
    archive = Archive(data, name, "PPTX")
    links = archive.related(_DECK)
    listed = archive.xml(_DECK).iterfind("{*}sldIdLst/{*}sldId")
    parts = dict.fromkeys(links.get(_reference(slide, "id"), "") for slide in listed)
    extraction = deck_of(_slide(archive, part) for part in parts)
    properties = archive.xml("docProps/core.xml", optional=True)
    extraction.title = properties.findtext("{*}title")
    extraction.date = stated_date(properties.findtext("{*}created"))
    return extraction


def _slide(archive: Archive, part: str) -> Slide:
    root, links = archive.xml(part), archive.related(part)
    for diagram in list(root.iter("{*}relIds")):  # SmartArt keeps its words in a part of its own
        diagram.append(archive.xml(links.get(_reference(diagram, "dm"), ""), optional=True))
    for notes in archive.related(part, "notesSlide").values():
        root.append(archive.xml(notes, optional=True))
    etree.strip_elements(root, "{*}Fallback")
    titles: list[Element] = []
    for placeholder in list(root.iterfind(".//{*}sp/*/*/{*}ph")):
        shape = next(placeholder.iterancestors("{*}sp"))
        if placeholder.get("type") in _TITLES:
            titles += shape.iter("{*}p")
        if placeholder.get("type") in (*_TITLES, *_FURNITURE):
            shape.clear()
    shown = "\n".join("".join(p.itertext("{*}t")) for p in (*titles, *root.iter("{*}p")))
    title = "<br>".join("".join(_html_within(paragraph)) for paragraph in titles)
    is_hidden = root.get("show") in ("0", "false")
    return Slide(title, "".join(_html_within(root)), shown, is_hidden)


def _html_within(element: Element) -> Iterator[str]:
    for child in element:
        name = child.tag.rpartition("}")[2]
        if name == "t":
            yield escape(child.text or "")
        elif name == "br":
            yield "<br>"
        elif tag := _TAGS.get(name) or _tag_of_run(child.find("{*}rPr") if name == "r" else None):
            yield f"<{tag}>{''.join(_html_within(child))}</{tag}>"
        elif len(child):
            yield from _html_within(child)


def _tag_of_run(properties: Element | None) -> str | None:
    if properties is None:
        return None
    if properties.get("strike", "noStrike") != "noStrike":
        return "s"
    return "sup" if properties.get("baseline", "0")[:1] in tuple("123456789") else None


def _reference(element: Element, attribute: str) -> str:
    """The value of an attribute that has a namespace, whichever edition of the standard that is."""
    return next((value for name, value in element.items() if name.endswith(f"}}{attribute}")), "")
