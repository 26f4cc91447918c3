"""Web pages: the article, without the site around it."""

import re

from selectolax.lexbor import LexborHTMLParser

from themegraph.reading import text
from themegraph.reading.dates import stated_date
from themegraph.reading.html.article import outside_article
from themegraph.reading.html.parsing import decode_html, parse
from themegraph.reading.html.passages import WebText
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings

_DATE_NAMES = re.compile(
    r"(?i)article:published_time|datepublished|citation_(?:publication_)?date|date|pubdate"
    r"|dc(?:terms)?\.(?:date|issued|created)"
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{4,40})"')


def read(data: bytes, name: str) -> Extraction:
    """Read a web page's article. Prose in the rest of the page is reported as left out."""
    source = decode_html(data, name)
    page = WebText(parse(source))
    left_out = outside_article(page)
    passages = [run.piece for i, run in enumerate(page.runs) if i not in left_out]
    if passages and _is_typescript(passages):
        passages = text.passages_of("\n\n".join(passage.text for passage in passages))
    passages = with_worded_headings(with_title(passages))
    return Extraction(
        passages, page.title, _date(page.tree, source), visible=page.visible(left_out)
    )


def _date(tree: LexborHTMLParser, source: str) -> str | None:
    metas = (meta.attributes for meta in tree.css("meta[content]"))
    stated = [
        meta["content"]
        for meta in metas
        if _DATE_NAMES.fullmatch(
            meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        )
    ]
    return next(filter(None, map(stated_date, stated + _LINKED_DATE.findall(source))), None)


def _is_typescript(passages: list[Piece]) -> bool:
    """Whether the page is plain text inside a <pre>, as statutes and mail archives are."""
    largest = max(passages, key=lambda passage: len(passage.text))
    whole = sum(len(passage.text) for passage in passages)
    return largest.kind == "aside" and "\t" not in largest.text and len(largest.text) > 0.9 * whole
