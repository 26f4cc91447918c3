"""An HTML tree as runs of text in reading order, and the elements that hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from themegraph.layout.apparatus import is_prose_table
from themegraph.layout.typography import ends_sentence
from themegraph.reading.html.elements import BLOCK_TAGS, HEADING_LEVELS, Box, Visibility, kind_of
from themegraph.reading.html.inline import stand_in
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Kind, Piece

MAX_LINK_SHARE = 0.7
"""A run with more of its text in links, and no full stop, only points elsewhere."""

_UNSHOWN = frozenset(
    "head title script style template svg canvas iframe object audio video select datalist "
    "noembed noframes rt rp".split()
)
_UNREAD = {"button": "a button", "textarea": "a text box"}
_UNREAD |= dict.fromkeys(["del", "s", "strike"], "struck-out text")
_SITE = re.compile(r"(?:https?:)?//([^/]*)")
_BREAK, _SOFT_BREAK = "\x1e", "\x1f"


@dataclass(slots=True)
class Run:
    """The text between two block tags."""

    piece: Piece
    linked: float
    """The share of it that is in links."""
    tag: str
    """That of the innermost block element around it."""
    site: str = ""
    """Where its last link leads."""


@dataclass
class WebText:
    """What a tree shows. It is read in one pass, without recursion, since pages can be deep."""

    tree: LexborHTMLParser
    runs: list[Run] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    """The elements that hold runs, each after those that it holds. The last is the body."""
    texts: list[str] = field(default_factory=list)
    """The text nodes that the runs were made of."""
    links_and_code: list[tuple[LexborNode, slice]] = field(default_factory=list)
    """Each `a` and `pre` element, with the texts that it holds, in the order in which they end."""

    def __post_init__(self) -> None:
        self._parts: list[str] = []
        self._linked, self._site = 0, ""
        self._begun = False
        self._unclosed: list[tuple[LexborNode, int]] = []
        self._unread: list[VisibleText] = []
        self._visibility = Visibility(self.tree)
        if self.tree.body is not None:
            self._walk(self.tree.body)

    @property
    def title(self) -> str | None:
        """The title that the page states."""
        title = self.tree.css_first("head > title")
        return None if title is None else title.text()

    def visible(self, places: Mapping[int, str] = {}) -> list[VisibleText]:
        """Return the text that is shown, bar lists of links. `places` says where some runs are."""
        return self._unread + [
            VisibleText(run.piece.text, places.get(i, ""))
            for i, run in enumerate(self.runs)
            if run.linked <= MAX_LINK_SHARE
        ]

    def _walk(self, body: LexborNode) -> None:
        box: Box | None = Box("body", {}, None, 0)
        node = body.first_child
        resume: list[LexborNode | None] = [None]
        while box is not None:
            if node is None:
                self._close(box)
                box, node = box.parent, resume.pop()
            elif node.is_element_node and (inner := self._open(node, box)):
                resume.append(node.next)
                box, node = inner, node.first_child
            else:
                if node.is_text_node:
                    self._add(node.text_content or "", box)
                node = node.next

    def _open(self, element: LexborNode, parent: Box) -> Box | None:
        """Start on an element. Return None if there is no need to go into it."""
        tag = element.tag or ""
        if tag in _UNSHOWN:
            return None
        inherited = parent.kind, parent.level, parent.site, parent.block_tag
        box = Box(tag, element.attributes, parent, 0, 0, *inherited)
        if box.attributes and self._visibility.hides(box, element):
            return None
        if tag in BLOCK_TAGS:
            self._flush(parent)
            box.kind, box.level = kind_of(box, element)
            box.block_tag = tag
        elif tag == "br":
            self._parts.append(_SOFT_BREAK if "data-soft" in box.attributes else _BREAK)
        elif tag in _UNREAD and not (tag == "button" and _opens_panel(box)):
            self._unread.append(VisibleText(" ".join(element.text().split()), _UNREAD[tag]))
            return None
        elif tag in ("a", "sup", "math"):
            if (text := stand_in(element, "".join(self._parts[-3:]))) is not None:
                self._add(text, parent)
                return None
            # A heading that links to itself is no pointer to somewhere else.
            if "href" in box.attributes and not (box.level and box.get("href").startswith("#")):
                box.site = site[1] if (site := _SITE.match(box.get("href"))) else ""
        box.first = len(self.runs)
        if tag in ("a", "pre"):
            self._unclosed.append((element, len(self.texts)))
        if tag == "pre":
            for line_break in element.css("br"):
                line_break.replace_with("\n")
            self.texts.append(element.text())
            self.runs.append(Run(Piece(self.texts[-1], "aside"), 0, tag))
            self._close(box)
            return None
        return box

    def _close(self, box: Box) -> None:
        if box.tag in BLOCK_TAGS:
            self._flush(box)
        if box.tag in ("a", "pre"):
            element, first = self._unclosed.pop()
            self.links_and_code.append((element, slice(first, len(self.texts))))
        if box.tag in ("td", "th") and box.first == len(self.runs):
            self.runs.append(Run(Piece(""), 0, box.tag))  # an empty cell keeps its column
        box.end = len(self.runs)
        if box.tag == "table":
            self._join_data(box)
        if box.end > box.first or box.parent is None:
            self.boxes.append(box)

    def _add(self, text: str, box: Box) -> None:
        self.texts.append(text)
        self._parts.append(text.replace(_BREAK, " ").replace(_SOFT_BREAK, " "))
        if text and not text.isspace():
            if box.site is not None:
                self._site = box.site
                self._linked += len(" ".join(text.split()))
            self._begun = True

    def _flush(self, box: Box) -> None:
        """Make runs of the text since the last block tag."""
        if self._begun:
            text = "".join(self._parts)
            linked = min(1, self._linked / len(" ".join(text.split())))
            kind = box.kind
            if kind == "paragraph" and linked > MAX_LINK_SHARE and not ends_sentence(text.strip()):
                kind = "aside"
            self.runs += (
                Run(Piece(paragraph, kind, box.level), linked, box.block_tag, self._site)
                for paragraph in _paragraphs(text, box.kind)
            )
        self._parts.clear()
        self._linked, self._begun = 0, False

    def _join_data(self, table: Box) -> None:
        """Make a table of data one aside, with a line for each row."""
        inner = len(self.boxes)
        while inner and self.boxes[inner - 1].first >= table.first:
            inner -= 1
            if self.boxes[inner].tag in ("table", "pre", *HEADING_LEVELS):
                return  # it lays out the page
        runs = self.runs[table.first :]
        rows: list[list[str]] = [[]]
        for box in self.boxes[inner:]:
            if box.tag in ("td", "th", "caption"):
                held = (run.piece.text for run in self.runs[box.first : box.end])
                rows[-1].append(" ".join(" ".join(held).split()))
            if box.tag in ("tr", "caption"):
                rows.append([])
        cells = [cell for row in rows for cell in row]
        if not any(cells) or is_prose_table(cells):
            return
        text = "\n".join("\t".join(row) for row in rows if row)
        linked = sum(run.linked * len(run.piece.text) for run in runs) / len(text)
        self.runs[table.first :] = [Run(Piece(text, "aside"), linked, "table")]
        del self.boxes[inner:]
        table.end = len(self.runs)


def _opens_panel(button: Box) -> bool:
    """Whether a button is the heading of what it shows, as a question in a list of them is."""
    return button.kind == "heading" or "aria-expanded" in button.attributes


def _paragraphs(text: str, kind: Kind) -> list[str]:
    """Split a run where a line break is doubled or follows a sentence."""
    paragraphs: list[list[str]] = [[]]
    for part in text.split(_BREAK):
        lines = [" ".join(line.split()) for line in part.split(_SOFT_BREAK)]
        paragraphs[-1] += filter(None, lines)
        if kind == "paragraph" and (not lines[-1] or ends_sentence(lines[-1])):
            paragraphs.append([])
    return ["\n".join(lines) for lines in paragraphs if lines]
