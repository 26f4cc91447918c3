"""What a page's authors call its elements, in tags, roles, classes and ids."""

import re

from themegraph.reading.html.elements import Box

SITE_WORDS = frozenset(
    "ad ads advert advertisement author banner bio breadcrumb breadcrumbs byline carousel catlinks "
    "consent cookie cookies footer gallery masthead menu meta modal nav navbar navbox navigation "
    "newsletter noprint pagination popular popup printfooter promo recommended related share "
    "sharing sidebar signup skip slideshow social sponsored subscribe subscription tags teaser toc "
    "toolbar trending widget".split()
)
COMMENT_WORDS = frozenset(["comment", "comments", "commentlist", "disqus", "replies"])

_PART_WORDS = frozenset(
    "area article articles bar block body box button buttons container content entry global inner "
    "item js left link links list main module notice page post posts primary reader right section "
    "site stories text thread top user wrap wrapper".split()
)
"""Beside these, a word still names the element: "comment-list", but not "social-impact"."""
_SITE_TAGS = frozenset(["nav", "aside", "footer", "dialog", "menu", "noscript"])
_SITE_ROLE = re.compile("navigation|banner|contentinfo|complementary|search|.*dialog|menu.*")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def is_marked_as_site(box: Box) -> bool:
    """Whether an element's tag or role says that it is no part of the content."""
    return box.tag in _SITE_TAGS or bool(_SITE_ROLE.fullmatch(box.get("role")))


def is_marked_as_content(box: Box) -> bool:
    """Whether an element's tag or role says that it holds the content."""
    return box.tag in ("main", "article") or box.get("role") == "main"


def names_of(box: Box) -> list[frozenset[str]]:
    """Return the words of each of an element's classes, of its id, and of its property."""
    names = f"{box.get('class')} {box.get('id')} {box.get('itemprop')}".split()
    return [frozenset(map(str.lower, _WORD.findall(name))) for name in names]


def is_named(names: list[frozenset[str]], words: frozenset[str]) -> bool:
    """Whether a name is one of these words, with no other that changes its sense."""
    return any(name & words and name - words <= _PART_WORDS for name in names)


def is_one_comment(box: Box) -> bool:
    """Whether one of an element's classes has the word "comment", among any others."""
    return "comment" in map(str.lower, _WORD.findall(box.get("class")))


def selector_of(box: Box) -> str:
    """Describe an element as a CSS selector does, so that a user can find it in the source."""
    if name := box.get("id"):
        return f"{box.tag}#{name[:40]}"
    return ".".join([box.tag, *box.get("class")[:40].split()[:1]])
