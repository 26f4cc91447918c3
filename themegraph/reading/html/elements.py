"""What an element is to a reader: a block or not, hidden or shown, prose or an aside."""

import re
from dataclasses import dataclass

from selectolax.lexbor import LexborHTMLParser, LexborNode

from themegraph.reading.passages import Kind

MAX_CAPTION_CHARACTERS = 600
"""An element that is named as a caption, and holds more than this, is something else."""
PAGE_SHARE = 0.8
"""A hidden element with more than this share of the paragraphs is the page itself."""

BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav "
    "noscript ol p pre section summary table tbody td tfoot th thead tr ul".split()
)
HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_ASIDE_NAMES = re.compile(
    r"(?<![a-z])(?<!no-)(?<!has-)(?<!with-)(?:caption|filename|footnotes?|hatnote|admonition-title)\b"
)
_HIDING_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_OFF_SCREEN = re.compile(
    r"(?:^| )(?:sr-only|visually-?hidden|screen-reader-text|mw-editsection|katex-html)(?: |$)"
)
_PANEL_NAMES = re.compile(r"(?i)accordion|collaps|answer|tab-?(?:pane|content)")


@dataclass(slots=True, eq=False)
class Box:
    """An element, and the runs that it holds: those from `first` up to `end`."""

    tag: str
    attributes: dict[str, str | None]
    parent: "Box | None"
    first: int
    end: int = 0
    kind: Kind = "paragraph"
    level: int = 0
    site: str | None = None
    """Within a link, the site that it leads to, or "" for the page's own."""
    block_tag: str = "body"

    def get(self, attribute: str) -> str:
        """Return an attribute's value, or "" if the element has none."""
        return self.attributes.get(attribute) or ""


class Visibility:
    """Tells which of a page's elements no reader sees."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        controls = (node.attrs.sget("aria-controls") for node in tree.css("[aria-controls]"))
        self._panels = {name for names in controls for name in names.split()}
        self._paragraphs = len(tree.tags("p"))

    def hides(self, box: Box, element: LexborNode) -> bool:
        """Whether an element is hidden, and is not one that a click or a script would show."""
        if not (
            ("hidden" in box.attributes and box.get("hidden") != "until-found")
            or _HIDING_STYLE.search(box.get("style"))
            or _OFF_SCREEN.search(box.get("class"))
        ):
            return False
        if box.tag == "span":  # encyclopedias hide a formula's text, and show a picture of it
            return not any(child.tag == "math" for child in element.iter())
        is_panel = (
            box.get("id") in self._panels
            or box.get("role") in ("tabpanel", "region")
            or _PANEL_NAMES.search(box.get("class"))
        )
        # Some sites hide all of a page until its scripts have loaded.
        is_page = box.tag != "p" and len(element.css("p")) > PAGE_SHARE * self._paragraphs
        return not (is_panel or is_page)


def kind_of(box: Box, element: LexborNode) -> tuple[Kind, int]:
    """Return the kind and the level of the text in a block element."""
    if box.tag in ("figcaption", "caption") or box.get("role") in ("doc-footnote", "doc-endnotes"):
        return "aside", 0
    if box.kind != "aside" and (name := _ASIDE_NAMES.search(box.get("class").lower())):
        is_notes = name[0].startswith("footnote") and name.string.startswith("footnote")
        if is_notes or len(" ".join(element.text().split())) < MAX_CAPTION_CHARACTERS:
            return "aside", 0
    if box.tag in HEADING_LEVELS and box.kind != "aside":
        return "heading", HEADING_LEVELS[box.tag]
    return box.kind, box.level
