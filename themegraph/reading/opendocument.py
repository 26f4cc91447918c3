"""OpenDocument texts and presentations, by way of the HTML that they stand for."""

import re
from collections.abc import Iterator
from html import escape

from lxml import etree
from lxml.etree import _Element as Element

from themegraph.reading.archives import Archive
from themegraph.reading.dates import stated_date
from themegraph.reading.html import extraction_of
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, with_title, with_worded_headings
from themegraph.reading.refusals import damaged_file, encrypted_file
from themegraph.reading.slides import Slide, deck_of
from themegraph.reading.symbol_fonts import is_symbol_font, shown_by

_ASIDE = "figcaption"
_TAGS = {
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
    **dict.fromkeys(["table-of-content", "alphabetical-index", "illustration-index"], _ASIDE),
    **dict.fromkeys(["bibliography", "note-body"], _ASIDE),
}
_TAGS_OF_STYLES = {
    "Title": "h1",
    "Preformatted_20_Text": "pre",
    **dict.fromkeys(["Caption", "Figure", "Illustration", "Drawing"], _ASIDE),
}
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "<br>"}
_UNSHOWN = (
    *("annotation", "tracked-changes", "note-citation", "ruby-text", "placeholder", "forms"),
    *("binary-data", "script", "number", "table-of-content-source", "alphabetical-index-source"),
)
_UNSHOWN_TAGS = (
    *(f"{{*}}{tag}" for tag in _UNSHOWN),
    "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}*",  # a picture's description
)
_FURNITURE = ("header", "footer", "date-time", "page-number")
_RAISED = re.compile(r"super|[1-9]")


def read(data: bytes, name: str) -> Extraction:
    """Read a text or a presentation. Comments and tracked deletions are not part of it."""
    archive = Archive(data, name, "OpenDocument")
    manifest = archive.xml("META-INF/manifest.xml", optional=True)
    if manifest.find(".//{*}encryption-data") is not None:
        raise encrypted_file(name)
    content = archive.xml("content.xml")
    if (body := content.find("{*}body")) is None:
        raise damaged_file(name, "OpenDocument")
    etree.strip_elements(body, *_UNSHOWN_TAGS, with_tail=False)
    writer = _HtmlWriter(archive, [archive.xml("styles.xml", optional=True), content])
    if pages := body.findall("*/{*}page"):
        extraction = deck_of(map(writer.slide, pages))
    else:
        extraction = extraction_of(writer.html(body))
        extraction.passages = with_worded_headings(with_title(extraction.passages))
        extraction.visible = [VisibleText(writer.shown(body))]
    about = archive.xml("meta.xml", optional=True)
    extraction.title = about.findtext(".//{*}title")
    extraction.date = stated_date((about.findtext(".//{*}creation-date") or "")[:19])
    return extraction


class _HtmlWriter:
    def __init__(self, archive: Archive, parts: list[Element]) -> None:
        self._archive = archive
        styles = (style for part in parts for style in part.iterfind("*/{*}style"))
        self._styles = {
            _attributes(style).get("name"): _attributes(style, *style) for style in styles
        }
        self._titled = False
        self._floating: list[str] = []  # notes and boxes, which wait for their paragraph's end

    def slide(self, page: Element) -> Slide:
        """A page's title goes first, wherever it was drawn."""
        titles, others = [], []
        for shape in page:
            role = _attributes(shape).get("class")
            if role == "title":
                titles.append("<br>".join(map(self._inner, shape.iter("{*}p"))))
            else:
                others.append(self.html(shape))
        is_hidden = self._style(page).get("visibility") == "hidden"
        return Slide("<br>".join(titles), "".join(others), self.shown(page), is_hidden)

    def shown(self, root: Element) -> str:
        """The text of each paragraph, by the plainest means."""
        return "\n".join(
            self._own_text(paragraph).replace("\n", " ")
            for paragraph in root.iter("{*}p", "{*}h")
            if not any(map(self._is_hidden, (paragraph, *paragraph.iterancestors())))
        )

    def html(self, element: Element) -> str:
        """Write an element and all that it holds."""
        name = _local(element.tag)
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if self._is_hidden(element):
            return ""
        if name == "object":
            return self._formula(element)
        if name in ("p", "h"):
            return self._paragraph(element, name)
        inner = self._inner(element)
        if name == "span":
            style = self._style(element)
            if is_symbol_font(font := style.get("font-name", "").rstrip("0123456789")):
                inner = escape(shown_by(font, "".join(element.itertext())))
            if style.get("text-line-through-style", "none") != "none":
                return f"<s>{inner}</s>"
            return f"<sup>{inner}</sup>" if _RAISED.match(style.get("text-position", "")) else inner
        if tag := _TAGS.get(name):
            inner = f"<{tag}>{inner}</{tag}>"
        is_in_line = _local(element.getparent().tag) in ("p", "h", "span", "a")
        if is_in_line and next(element.iter("{*}p", "{*}h"), None) is not None:
            self._floating.append(inner)
            return ""
        return inner

    def _paragraph(self, element: Element, name: str) -> str:
        earlier, self._floating = self._floating, []
        inner = self._inner(element)
        floating, self._floating = self._floating, earlier
        tag = next(
            (_TAGS_OF_STYLES[s] for s in self._lineage(element) if s in _TAGS_OF_STYLES), "p"
        )
        self._titled |= tag == "h1"
        if name == "h" and tag == "p":
            level = _attributes(element).get("outline-level", "")[:2]
            tag = f"h{min(6, self._titled + (int(level) if level.isdecimal() else 1))}"
        return f"<{tag}>{inner}</{tag}>{''.join(floating)}"

    def _own_text(self, element: Element) -> str:
        """An element's text, less what is hidden and the notes and boxes within it."""
        parts = [element.text or ""]
        for child in element:
            is_apart = _local(child.tag) in ("p", "h", *_CHARACTERS) or self._is_hidden(child)
            parts += (" " if is_apart else self._own_text(child), child.tail or "")
        return "".join(parts)

    def _inner(self, element: Element) -> str:
        children = (self.html(child) + escape(child.tail or "") for child in element)
        return escape(element.text or "") + "".join(children)

    def _formula(self, element: Element) -> str:
        """An embedded object is a folder of the archive. A formula's holds MathML."""
        part = f"{_attributes(element).get('href', '').removeprefix('./').rstrip('/')}/content.xml"
        source = (
            self._archive.markup(part).decode(errors="replace") if part in self._archive else ""
        )
        return source[source.find("<math ") :] if "<math " in source[:300] else ""

    def _is_hidden(self, element: Element) -> bool:
        own = _attributes(element)
        is_furniture = own.get("class") in _FURNITURE
        return is_furniture or "none" in (own.get("display"), self._style(element).get("display"))

    def _style(self, element: Element) -> dict[str, str]:
        merged: dict[str, str] = {}
        for name in self._lineage(element):
            merged = self._styles.get(name, {}) | merged
        return merged

    def _lineage(self, element: Element) -> Iterator[str]:
        """The name of an element's style, and of those that it inherits from."""
        name = _attributes(element).get("style-name")
        for _ in range(8):  # deep enough for any real style, and a circle ends
            if not name:
                return
            yield name
            name = self._styles.get(name, {}).get("parent-style-name")


def _attributes(*elements: Element) -> dict[str, str]:
    return {_local(name): value for element in elements for name, value in element.items()}


def _local(name: str) -> str:
    return name.rpartition("}")[2]
