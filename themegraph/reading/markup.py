"""The passages in an HTML tree, whether it came from a web page or from Markdown."""

import re
from collections.abc import Iterator

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from themegraph.layout.apparatus import is_prose_table
from themegraph.layout.typography import ends_sentence
from themegraph.reading.passages import Kind, Piece

MAX_LINK_SHARE = 0.7
"""A passage with more of its text in links, and no full stop, only points elsewhere."""

_UNSHOWN = (
    *("head", "script", "style", "template", "svg", "math", "canvas", "iframe", "object"),
    *("audio", "video", "select", "button", "textarea", "rt", "rp", "del", "s"),
)
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|fieldset|figcaption"
    "|figure|footer|form|h[1-6]|header|hgroup|hr|legend|li|main|nav|ol|p|pre|section|summary|table"
    "|tbody|td|tfoot|th|thead|tr|ul"
)
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CITATION = re.compile(r"\[.{1,30}\]|[\d\s,*†‡–-]{1,20}")
_ANCHOR_SIGNS = frozenset(["#", "¶", "§", "🔗", "↩", "↑", "^"])
_CAPTION = re.compile(r"(?i)(?<![a-z])(?:caption|filename|footnotes?|hatnote)(?![a-z])")
_BREAK = "\x1e"


def parse(source: str) -> HtmlElement:
    """A page's tree. The parser fetches nothing that the page names."""
    parser = HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    # A browser shows what follows a stray end tag, and the parser would drop it.
    whole = re.sub(r"(?i)</(?:body|html)\s*>", "", source.replace("\0", ""))
    root = etree.fromstring(whole.encode(), parser) if whole.strip() else None
    return parser.makeelement("html") if root is None else root


def strip_unshown(root: HtmlElement) -> None:
    """Remove what is not prose to a reader: scripts, controls, citation marks and anchors."""
    etree.strip_elements(root, *_UNSHOWN, with_tail=False)
    for element in list(root.iter("sup", "a")):
        shown = element.text_content().strip()
        if element.tag == "a":
            noise = shown in _ANCHOR_SIGNS and element.get("href", "").count("#")
        else:
            linked = element.find(".//a") is not None or element.getparent().tag == "a"
            noise = _CITATION.fullmatch(shown) and (linked or shown[0] == "[")
        if noise:
            element.clear(keep_tail=True)


def passages_of(root: HtmlElement) -> Iterator[Piece]:
    """A passage for each run of text between block tags."""
    parts: list[str] = []
    linked = 0
    enclosing: list[tuple[Kind, int]] = [("paragraph", 0)]
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        tag = element.tag
        if _BLOCK.fullmatch(tag):
            yield from _passages("".join(parts), linked, *enclosing[-1])
            parts, linked = [], 0
            if event == "end":
                enclosing.pop()
            else:
                enclosing.append(_kind(element, enclosing[-1]))
                if (verbatim := _verbatim(element)) is not None:
                    yield Piece(verbatim, "aside")
                    walker.skip_subtree()
                    continue
        if event == "end":
            parts.append(element.tail or "" if element is not root else "")
            continue
        parts.append(_BREAK if tag == "br" else element.text or "")
        if tag == "a" and element.get("href") is not None:
            linked += len(element.text_content().strip())
    yield from _passages("".join(parts), linked, *enclosing[-1])


def _kind(element: HtmlElement, enclosing: tuple[Kind, int]) -> tuple[Kind, int]:
    if element.tag in ("figcaption", "caption") or (
        _CAPTION.search(element.get("class", "")) and len(element.text_content()) < 2000
    ):
        return "aside", 0
    if element.tag in _HEADINGS and enclosing[0] != "aside":
        return "heading", _HEADINGS[element.tag]
    return enclosing


def _verbatim(element: HtmlElement) -> str | None:
    """The lines of a code block or a table of data."""
    if element.tag == "pre":
        return str(element.text_content())
    if element.tag != "table" or element.find(".//table") is not None:
        return None
    rows = [
        [" ".join(" ".join(cell.itertext()).split()) for cell in row.iterchildren("td", "th")]
        for row in element.iter("tr")
    ]
    if is_prose_table([cell for row in rows for cell in row]) or not any(map(any, rows)):
        return None
    return "\n".join("\t".join(row) for row in rows)


def _passages(text: str, linked: int, kind: Kind, level: int) -> Iterator[Piece]:
    if not text or text.isspace():
        return
    if kind == "paragraph" and linked > MAX_LINK_SHARE * len(" ".join(text.split())):
        kind = kind if ends_sentence(text.strip()) else "aside"
    lines = [" ".join(line.split()) for line in text.split(_BREAK)]
    # A line break ends a paragraph only where it is doubled or follows a sentence.
    start = 0
    for end, line in enumerate(lines, 1):
        if end == len(lines) or (kind == "paragraph" and (not line or ends_sentence(line))):
            if joined := " ".join(lines[start:end]).strip():
                yield Piece(joined, kind, level)
            start = end
