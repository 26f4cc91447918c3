"""Which of a Word document's styles make a heading or an aside."""

import re

from lxml.etree import _Element as Element

from themegraph.reading.passages import Kind

Styles = dict[str, tuple[Kind, int]]
"""The kind and level of a paragraph, by the id of its style."""

_ASIDE_STYLE = re.compile(
    r"toc.*|table of .*|index \d|caption|(?:foot|end)note text|bibliography|header|footer"
    r"|.*\bcode\b.*|html preformatted|macro text"
)


def value_of(element: Element | None) -> str | None:
    """The `val` attribute, in whichever of Word's namespaces; "" if the element has none."""
    if element is None:
        return None
    return next((str(value) for key, value in element.items() if key.endswith("}val")), "")


def style_kinds(styles: Element) -> Styles:
    """Ids vary with Word's language; names do not."""
    kinds: Styles = {}
    parents = {}
    for style in styles.iterfind("{*}style"):
        key = next((value for key, value in style.items() if key.endswith("}styleId")), "")
        name = (value_of(style.find("{*}name")) or "").lower()
        if numbered := re.fullmatch(r"heading ([1-9])", name):
            kinds[key] = "heading", int(numbered[1])
        elif name == "title":
            kinds[key] = "heading", 0
        elif _ASIDE_STYLE.fullmatch(name):
            kinds[key] = "aside", 0
        elif outline := outline_of(style):
            kinds[key] = outline
        else:
            parents[key] = value_of(style.find("{*}basedOn")) or ""
    return {key: kinds[parent] for key, parent in parents.items() if parent in kinds} | kinds


def outline_of(element: Element) -> tuple[Kind, int] | None:
    """Outline levels count from 0, and 9 is body text."""
    level = value_of(element.find("{*}pPr/{*}outlineLvl"))
    if not level or level not in "0123456789":
        return None
    return ("paragraph", 0) if level == "9" else ("heading", int(level) + 1)
