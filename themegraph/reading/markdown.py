"""Markdown, by way of the HTML that it stands for."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from selectolax.lexbor import LexborNode

from themegraph.model.document import MAX_MARKUP_CHARACTERS, check_length
from themegraph.reading.dates import stated_date
from themegraph.reading.decoding import decode
from themegraph.reading.html.parsing import RAW_TEXT_TAGS, parse
from themegraph.reading.html.passages import WebText
from themegraph.reading.omissions import VisibleText
from themegraph.reading.passages import Extraction, with_title, with_worded_headings
from themegraph.reading.wrappings import Wrapped, inked

MAX_NESTING = 120
"""A list takes two levels, so this allows lists 60 deep, within Python's limit on recursion."""

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"#-]+ ?[:= ])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:(.*)", re.MULTILINE)
_TAB = re.compile(r'^( *)===\+? (?=")', re.MULTILINE)
_EXTENSIONS = re.compile(
    r"(?P<code>^ *```(?s:.*?)^ *```|`[^`\n]+`)"
    r"|\[\^[^\]\s]{1,40}\]|\{[#.:][^{}\n]{1,80}\}$|\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}"
    r"|\[![A-Z]{3,9}\]|^:::.*|(?<=[-*] )\[[ xX]\](?= )",
    re.MULTILINE,
)
"""Footnote marks, attributes, template tags, alerts, divisions and check boxes, outside code."""
_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*)")
_SWALLOWING = re.compile(
    rf"(?i)<!--|<({RAW_TEXT_TAGS}|pre|svg|math|object|video|audio|canvas|button|del|s|strike)"
    r"(?=[\s>])[^>]*>?"
)
"""Tags that hide or swallow all that follows them, until they are closed."""
_RAW_TEXT = frozenset(RAW_TEXT_TAGS.split("|"))
_LONE_TAGS = frozenset("br wbr hr img input source p li ul ol td tr".split())
_UNSHOWN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<(script|style)\b(?:(?!<\1).)*?</\1>|</?[A-Za-z][^<>]*>"
    r"|!\[[^\[\]]*\]|(?<=\])(?:\([^()]*\)|\[[^\[\]]*\])|^ *\[[^\[\]\n]+\]:[^\n]*|^ *```[^\n]*",
    re.DOTALL | re.MULTILINE,
)
"""Comments, scripts, tags, pictures, the targets of links, and the openings of code."""


def read(data: bytes, name: str) -> Extraction:
    """Read CommonMark with tables, footnotes, admonitions, definition lists and front matter."""
    source = decode(data, name)
    check_length(source)
    front = _FRONT_MATTER.match(source)
    settings, body = (front[2], source[front.end() :]) if front else ("", source)
    body = _FOOTNOTE.sub(r'\n<div class="footnote">\n\n\1\n\n</div>\n', body)
    body = _EXTENSIONS.sub(r"\g<code>", _TAB.sub(r"\1!!! tab ", body))
    page = WebText(parse(_renderer().render(body)))
    return Extraction(
        with_worded_headings(with_title([run.piece for run in page.runs])),
        _setting("title", settings),
        stated_date(_setting("date", settings)),
        visible=[VisibleText(_UNSHOWN.sub(" ", body))],
        wrapped=list(_links_and_code(page)),
    )


def _links_and_code(page: WebText) -> Iterator[Wrapped]:
    """The text has neither fences nor targets. Of two that nest, only the inner one is kept."""
    texts = list(map(inked, page.texts))
    before, done = list(accumulate(map(len, texts), initial=0)), 0
    for element, held in page.links_and_code:
        characters = "".join(texts[held])
        if characters and held.start >= done:
            markup = _fences(element) if element.tag == "pre" else _brackets(element, characters)
            if markup and max(map(len, markup)) <= MAX_MARKUP_CHARACTERS:
                yield Wrapped(before[held.start], characters, *markup)
                done = held.stop


def _fences(pre: LexborNode) -> tuple[str, str]:
    """They are longer than any fence that the code itself shows."""
    fence = "`" + max(re.findall("```+", pre.text()), default="``")
    code = pre.css_first("code[class^=language-]")
    language = code.attrs.sget("class").removeprefix("language-").replace("`", "") if code else ""
    return f"{fence}{language}\n", f"\n{fence}"


def _brackets(link: LexborNode, characters: str) -> tuple[str, str] | None:
    """None for a link that leads nowhere, or whose text is its target."""
    target = link.attrs.sget("href")
    if target in ("", characters, f"mailto:{characters}"):
        return None
    return "[", f"](<{target}>)" if re.search(r"[\s()]", target) else f"]({target})"


@cache
def _renderer() -> MarkdownIt:
    renderer = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    renderer.enable(["table", "strikethrough"]).use(admon_plugin).use(deflist_plugin)
    interrupts = ["paragraph", "reference", "blockquote"]
    renderer.block.ruler.at("html_block", _closed_html_block, {"alt": interrupts})
    renderer.core.ruler.after("inline", "named_tags", _named_tags_as_text)
    renderer.add_render_rule("softbreak", lambda *_: "<br data-soft>")
    return renderer


def _closed_html_block(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Read a block of HTML, unless the line is prose that opens by naming a tag."""
    start = state.bMarks[line] + state.tShift[line]
    if tag := _SWALLOWING.match(state.src, start, state.eMarks[line]):
        closing = f"</{tag[1]}" if tag[1] else "-->"
        rest = state.src[tag.end() : state.eMarks[line]]
        in_sentence = tag[1] and re.match(r" \w+ \w", rest) and closing not in rest
        last_closing = state.env.setdefault("last_closing", {})
        if closing not in last_closing:
            last_closing[closing] = state.src.rfind(closing)
        if in_sentence or last_closing[closing] < start:
            return False
    return html_block(state, line, end_line, silent)


def _named_tags_as_text(state: StateCore) -> None:
    """Keep "List<Invoice>" and "a <script> tag" as written. Markup comes in pairs."""
    for block in state.tokens:
        tags = [
            (token, tag[1], tag[2].lower())
            for token in block.children or ()
            if token.type == "html_inline" and (tag := _TAG.match(token.content))
        ]
        uses = Counter((closing, name) for _, closing, name in tags)
        for token, closing, name in tags:
            paired = uses["", name] and uses["/", name]
            stands_alone = name in _LONE_TAGS or token.content.endswith("/>")
            has_attributes = "=" in token.content and not _SWALLOWING.match(token.content)
            if name in _RAW_TEXT or not (paired or stands_alone or has_attributes or closing):
                token.type = "text"


def _setting(key: str, front_matter: str) -> str | None:
    found = re.search(rf"(?im)^{key} *[:=](.*)", front_matter)
    return found[1].strip().strip("\"'") if found else None
