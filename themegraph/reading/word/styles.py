"""What a Word document's styles say: which make a heading or an aside, and how they set text."""

import re
from typing import NamedTuple

from lxml.etree import _Element as Element

from themegraph.reading.passages import Kind

MAX_INHERITANCE = 20
"""A style's ancestors are followed this far, since a damaged file can have a circle of them."""

_ASIDE_STYLE = re.compile(
    r"toc.*|table of .*|index \d|caption|(?:foot|end)note text|bibliography|header|footer"
    r"|.*\bcode\b.*|html preformatted|macro text"
)
_OFF = ("0", "false", "off")


class Formatting(NamedTuple):
    """How a run of text is set, as far as that changes what it says."""

    hidden: bool = False
    struck: bool = False
    bold: bool = False
    raised: bool = False
    font: str = ""

    def under(self, properties: Element | None) -> "Formatting":
        """Return this formatting as a run's or a style's own properties change it."""
        hidden, struck, bold, raised, font = self
        for setting in () if properties is None else properties:
            match str(setting.tag).rpartition("}")[2]:
                case "vanish":
                    hidden = _is_on(setting)
                case "strike":
                    struck = _is_on(setting)
                case "dstrike":
                    struck = struck or _is_on(setting)
                case "b":
                    bold = _is_on(setting)
                case "vertAlign":
                    raised = value_of(setting) == "superscript"
                case "rFonts":
                    font = value_of(setting, "ascii") or font
        return Formatting(hidden, struck, bold, raised, font)


class Styles:
    """A document's styles, by id. Ids vary with Word's language, and names do not."""

    def __init__(self, styles: Element) -> None:
        self._styles = {value_of(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._kinds: dict[str | None, tuple[Kind, int]] = {}
        self._formats: dict[tuple[str | None, str | None], Formatting] = {}

    def kind(self, style: str | None) -> tuple[Kind, int]:
        """Return the kind and the level of a paragraph in this style."""
        if style not in self._kinds:
            stated = filter(None, map(_stated_kind, self._lineage(style)))
            self._kinds[style] = next(stated, ("paragraph", 0))
        return self._kinds[style]

    def name(self, style: str | None) -> str:
        """Return a style's name, in lower case."""
        return _name(self._styles[style]) if style in self._styles else ""

    def formatting(self, paragraph_style: str | None, run_style: str | None) -> Formatting:
        """Return how these two styles together set a run."""
        key = paragraph_style, run_style
        if key not in self._formats:
            formatting = Formatting()
            for style in reversed(self._lineage(run_style) + self._lineage(paragraph_style)):
                formatting = formatting.under(style.find("{*}rPr"))
            self._formats[key] = formatting._replace(bold=False)  # only Ctrl+B makes a heading
        return self._formats[key]

    def _lineage(self, style: str | None) -> list[Element]:
        lineage: list[Element] = []
        while style and style in self._styles and len(lineage) < MAX_INHERITANCE:
            lineage.append(self._styles[style])
            style = value_of(lineage[-1].find("{*}basedOn"))
        return lineage


def value_of(element: Element | None, attribute: str = "val") -> str | None:
    """Return an attribute, in whichever of Word's namespaces, or "" if the element lacks it."""
    if element is None:
        return None
    ending = f"}}{attribute}"
    return next((str(value) for key, value in element.items() if key.endswith(ending)), "")


def outline_of(element: Element) -> tuple[Kind, int] | None:
    """Return what a paragraph's or a style's outline level makes it. Level 9 is body text."""
    level = value_of(element.find("{*}pPr/{*}outlineLvl"))
    if not level or level not in "0123456789":
        return None
    return ("paragraph", 0) if level == "9" else ("heading", int(level) + 1)


def _stated_kind(style: Element) -> tuple[Kind, int] | None:
    name = _name(style)
    if numbered := re.fullmatch(r"heading ([1-9])", name):
        return "heading", int(numbered[1])
    if name == "title":
        return "heading", 0
    return ("aside", 0) if _ASIDE_STYLE.fullmatch(name) else outline_of(style)


def _is_on(switch: Element) -> bool:
    return value_of(switch) not in _OFF


def _name(style: Element) -> str:
    return (value_of(style.find("{*}name")) or "").lower()
