"""Web pages: the article, without the site around it."""

import re
from collections import Counter

from lxml.html import HtmlElement

from themegraph.reading import text
from themegraph.reading.dates import stated_date
from themegraph.reading.decoding import decode
from themegraph.reading.markup import parse, passages_of, strip_unshown
from themegraph.reading.passages import Extraction, Piece, with_title, with_worded_headings

MIN_PROSE_CHARACTERS = 40
CONTENT_SHARE = 0.5
"""An element with this share of a page's prose is content, whatever it is called."""
MAX_APPENDAGE_RATIO = 20
"""Comments that outweigh the rest of a page by more than this are what the page is for."""
MAIN_SHARE = 0.8
"""An <article> with less is one of several."""

_FURNITURE_TAGS = frozenset(["nav", "aside", "footer", "dialog", "menu", "form", "noscript"])
_FURNITURE_ROLE = re.compile("navigation|banner|contentinfo|complementary|search|.*dialog|menu.*")
_FURNITURE_NAMES = re.compile(
    r"(?<![a-z])(?:nav|navbar|navbox|navigation|menu|breadcrumbs?|sidebar|footer|masthead|cookies?"
    r"|consent|share|sharing|social|related|recommended|promo|advert|advertisement|ads?|newsletter"
    r"|subscribe|comments?|toc|infobox|editsection|noprint|printfooter|catlinks|skip|sr-only|popup"
    r"|modal|visually-?hidden|screen-reader-text|pagination|byline|"
    r"redirectedfrom|reflist|references)(?![a-z])"
)
_APPENDAGE = re.compile(r"(?:^| )(?:comments(?:-area|-section)?|comment-?list|references)(?: |$)")
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_DATE_NAMES = re.compile(
    r"(?i)article:published_time|datepublished|citation_(?:publication_)?date|date|pubdate"
    r"|dc(?:terms)?\.(?:date|issued|created)"
)
_LINKED_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]{4,40})"')


def read(data: bytes, name: str) -> Extraction:
    source = decode(data, name)
    root = parse(source)
    title, date = root.findtext("head/title"), _date(root, source)
    strip_unshown(root)
    passages = _content(root)
    if passages and _is_typescript(passages):
        passages = text.passages_of("\n\n".join(passage.text for passage in passages))
    return Extraction(with_worded_headings(with_title(passages)), title, date)


def _date(root: HtmlElement, source: str) -> str | None:
    stated = [
        meta.get("content")
        for meta in root.iter("meta")
        if _DATE_NAMES.fullmatch(
            meta.get("name") or meta.get("property") or meta.get("itemprop", "")
        )
    ]
    return next(filter(None, map(stated_date, stated + _LINKED_DATE.findall(source))), None)


def _content(root: HtmlElement) -> list[Piece]:
    """The passages of the page's main element, less its navigation and notices."""
    headline = next(root.iter("h1"), None)
    opening = [] if headline is None else list(passages_of(headline))
    prose = _prose_within(root)
    furniture = [
        element
        for element in root.iterfind("body//*")
        if (prose[element] <= CONTENT_SHARE * prose[root] and _is_furniture(element))
        or (
            prose[element] < MAX_APPENDAGE_RATIO * prose[root]
            and _APPENDAGE.search(_names(element))
        )
    ]
    for element in furniture:
        element.clear(keep_tail=True)
    prose = _prose_within(root)
    marked = root.xpath("//main | //article | //*[@role='main' or @itemprop='articleBody']")
    main = next((e for e in reversed(marked) if prose[e] > MAIN_SHARE * prose[root]), root)
    return (opening if main.find(".//h1") is None else []) + list(passages_of(main))


def _prose_within(root: HtmlElement) -> Counter[HtmlElement]:
    """How many characters of running text each element holds."""
    prose: Counter[HtmlElement] = Counter()
    for element in reversed(list(root.iter())):
        runs = [element.text, *(child.tail for child in element)]
        own = sum(len(run.strip()) for run in runs if run)
        if element.tag == "p" or (own >= MIN_PROSE_CHARACTERS and element.tag != "a"):
            prose[element] += own
        # Readers' comments and reference lists can outweigh the article that they follow.
        if not _APPENDAGE.search(_names(element)):
            prose[element.getparent()] += prose[element]
    return prose


def _is_furniture(element: HtmlElement) -> bool:
    if element.tag in _FURNITURE_TAGS:
        return True
    if element.tag == "header":
        return element.find(".//h1") is None and element.getparent().tag in ("body", "div")
    return bool(element.attrib) and bool(
        _FURNITURE_ROLE.fullmatch(element.get("role", ""))
        or element.get("hidden") not in (None, "until-found")
        or element.get("aria-hidden") == "true"
        or _HIDDEN_STYLE.search(element.get("style", ""))
        or _FURNITURE_NAMES.search(_names(element))
    )


def _names(element: HtmlElement) -> str:
    """An element's classes and id. A section's id is made from its heading, and says nothing."""
    name = element.get("id", "").lower()
    headed = any(re.fullmatch(r"h\d", str(part.tag)) for part in (element, *element[:1]))
    if (headed or element.tag in ("span", "a")) and not _APPENDAGE.search(name):
        name = ""
    return f"{element.get('class', '').lower()} {name}"


def _is_typescript(passages: list[Piece]) -> bool:
    """Whether the page is plain text inside a <pre>, as statutes and mail archives are."""
    largest = max(passages, key=lambda passage: len(passage.text))
    whole = sum(len(passage.text) for passage in passages)
    return largest.kind == "aside" and "\t" not in largest.text and len(largest.text) > 0.9 * whole
