"""What an element within a line stands for: a power, a formula, a note's mark, or nothing."""

import re

from selectolax.lexbor import LexborNode

from themegraph.layout.typography import as_power, raised_text
from themegraph.reading.formulas import fraction, root

MAX_FORMULA_DEPTH = 30

_NOTE_LINK = re.compile(r"\[.{1,30}\]|[\d\s,*†‡–-]{1,20}")
_ANCHOR_SIGNS = frozenset(["#", "¶", "§", "🔗", "↩", "↩︎", "↑", "^", "\uf0c1"])
_FORMULA_NOTES = frozenset(["annotation", "annotation-xml", "mphantom"])


def stand_in(element: LexborNode, before: str) -> str | None:
    """Return the text that stands for a whole element, or None if it is to be read as usual."""
    if element.tag == "math":
        return _formula(element, MAX_FORMULA_DEPTH)
    if element.tag == "a":
        only = element.first_child
        sign = only is not None and only.next is None and (only.text_content or "").strip()
        return "" if sign in _ANCHOR_SIGNS and "#" in element.attrs.sget("href") else None
    shown = element.text().strip()
    parent = element.parent
    linked = element.css_first("a") is not None or (parent is not None and parent.tag == "a")
    if _NOTE_LINK.fullmatch(shown) and (linked or shown[0] == "["):
        return ""
    return raised_text(before, shown) if len(shown) < 30 else None


def _formula(element: LexborNode, depth: int) -> str:
    """Write MathML on one line."""
    children = [child for child in element.iter() if child.is_element_node]
    if not (depth and children):
        return element.text().strip()
    parts = [_formula(child, depth - 1) for child in children if child.tag not in _FORMULA_NOTES]
    match element.tag, parts:
        case "msup" | "msubsup", [*base, power]:
            return "".join(base) + as_power(power)
        case "mfrac", [numerator, denominator]:
            return fraction(numerator, denominator)
        case "mroot", [radicand, degree]:
            return root(radicand, degree)
        case "msqrt", _:
            return root("".join(parts))
    return (" " if element.tag in ("mtable", "mtr") else "").join(parts)
