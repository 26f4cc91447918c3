"""HTML as a tree, built as a browser builds it. The parser fetches nothing that a page names."""

import re
from collections import Counter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from themegraph.reading.decoding import decode
from themegraph.reading.html.elements import BLOCK_TAGS

# The standard's parsing rules take quadratic time in both of these, so what is past them is cut.
MAX_ATTRIBUTES = 256
MAX_DEPTH = 512
"""Of one tag within itself. Browsers flatten a page at this depth too."""

_ATTRIBUTE = r"""[\s/]*+[^\s<>=/]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]*+))?+"""
_CROWDED_TAG = re.compile(rf"(<[a-zA-Z](?:{_ATTRIBUTE}){{{MAX_ATTRIBUTES}}})(?:{_ATTRIBUTE})*+")
_TAG = re.compile(r"<(/?)([a-zA-Z][\w:-]*+)[^<>]*+>")
_NEVER_NESTED = frozenset(
    "a area base br col dd dt embed hr img input li link meta option p param source tbody td th "
    "tr track wbr".split()
)
"""These have no end, or need none."""
_DECLARES_UTF8 = re.compile(rb"""(?i)<(?:meta[^<>]*charset|\?xml[^<>]*encoding)=["']?utf-?8""")
RAW_TEXT_TAGS = "script|style|title|textarea|template|iframe|noframes|noembed|xmp|plaintext|select"
"""What follows one of these is not shown, or not as markup, until it is closed."""
_OPENING_TAG = re.compile(rf"(?i)<({RAW_TEXT_TAGS})(?=[\s>])")
_CLOSING_TAG = re.compile(rf"(?i)</({RAW_TEXT_TAGS})(?=[\s>])")
_EMPTY_XML_TAG = re.compile(r"<((?:script|style|title|textarea|iframe|a)\b)([^<>]*)/>")


def decode_html(data: bytes, name: str) -> str:
    """Decode HTML. What it claims to be outlives a conversion, so that is seldom believed.

    A claim to be UTF-8 holds if most of what is not ASCII bears it out. Such a page keeps its
    encoding though a few stray bytes were pasted in.
    """
    if _DECLARES_UTF8.search(data, 0, 1024):
        text = decode(data, name, "utf-8-sig")
        if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
            return text
    return decode(data, name)


def parse(source: str) -> LexborHTMLParser:
    """Return the tree of a page or of a fragment. XHTML's `<title/>` is closed, as it means."""
    source = _EMPTY_XML_TAG.sub(r"<\1\2></\1>", _CROWDED_TAG.sub(r"\1", source))
    return LexborHTMLParser(
        _flattened(_with_stray_tags_as_text(source)), options=LexborDocumentOptions.WO_EVENTS
    )


def _with_stray_tags_as_text(source: str) -> str:
    """Escape each tag that is never closed and would swallow the paragraphs after it."""
    last = {found[1].lower(): found.start() for found in _CLOSING_TAG.finditer(source)}
    last_paragraph = max(source.rfind("<p>"), source.rfind("</p>"))

    def escaped(tag: re.Match[str]) -> str:
        is_stray = last.get(tag[1].lower(), -1) < tag.start() < last_paragraph
        return f"&lt;{tag[1]}" if is_stray else tag[0]

    return _OPENING_TAG.sub(escaped, source)


def _flattened(source: str) -> str:
    depths: Counter[str] = Counter()

    def within_depth(tag: re.Match[str]) -> str:
        closing, name = tag[1], tag[2].lower()
        if name in _NEVER_NESTED or tag[0].endswith("/>"):
            return tag[0]
        depth = depths[name] + (not closing)
        depths[name] = max(0, depth - bool(closing))
        return tag[0] if depth <= MAX_DEPTH else "<p>" if name in BLOCK_TAGS else ""

    return _TAG.sub(within_depth, source)
