"""Markdown, by way of the HTML that it stands for."""

import re

from markdown_it import MarkdownIt

from themegraph.model.document import check_length
from themegraph.reading.dates import stated_date
from themegraph.reading.decoding import decode
from themegraph.reading.markup import parse, passages_of, strip_unshown
from themegraph.reading.passages import Extraction, with_title, with_worded_headings

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w\"#-]+ ?[:= ])(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:(.*)", re.MULTILINE)
_EXTENSIONS = re.compile(
    r"\[\^[^\]\s]{1,40}\]|\{[#.:][^{}\n]{1,80}\}$|\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}"
    r"|\[![A-Z]{3,9}\]|^:::.*|(?<=[-*] )\[[ xX]\](?= )",
    re.MULTILINE,
)
"""Footnote marks, attributes, template tags, alerts, fenced divisions and check boxes."""


def read(data: bytes, name: str) -> Extraction:
    source = decode(data, name)
    check_length(source)
    front = _FRONT_MATTER.match(source)
    body = _FOOTNOTE.sub(
        r'\n<div class="footnote">\n\n\1\n\n</div>\n', source[front.end() if front else 0 :]
    )
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    root = parse(renderer.render(_EXTENSIONS.sub("", body)))
    strip_unshown(root)
    passages = with_worded_headings(with_title(list(passages_of(root))))
    settings = front[2] if front else ""
    return Extraction(
        passages, _setting("title", settings), stated_date(_setting("date", settings))
    )


def _setting(key: str, front_matter: str) -> str | None:
    found = re.search(rf"(?im)^{key} *[:=](.*)", front_matter)
    return found[1].strip().strip("\"'") if found else None
