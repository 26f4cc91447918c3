"""A document's title, from what its file states and what its first page shows."""

import re
import unicodedata

from themegraph.model.document import Block

MAX_TITLE_MATCH = 300
"""Only this many characters of a title are looked at."""

_MADE_UP = re.compile(
    r"(?i)\(\w+\)|(?:untitled|unknown|title|document|slide|layout|word document"
    r"|powerpoint presentation)[\s\d-]*|microsoft \w+ - .*|about:blank|\W*"
)
_FILE_NAME = re.compile(
    r"(?i).*\.(?:do[ct][xm]?|pptx?|xlsx?|od[tps]|rtf|txt|pdf|e?ps|dvi|tex|indd|qx[dp]|p65|pmd|fm"
    r"|wpd|cdr|pages|x?html?|xml|md|tiff?|jpe?g|png|tmp)"
    r"|\S*[_\\]\S*|/\S*|\S+://\S*"  # a path or an address
    r"|(?:[^\s\d]*\d){5}\S*|(?-i:[a-z]+-?\d{3,})"  # a serial number, which is longer than a year
)
_SHAPING = re.compile("[\u00ad\u200b-\u200f]")
"""Python calls these unprintable, but Persian, Hebrew and emoji are written with them."""


def title_of(stated: str | None, text: str, blocks: list[Block]) -> str | None:
    """Return the title in a file's properties, or the one on its page if a program made that up."""
    stated = " ".join(unicodedata.normalize("NFC", stated or "").split())
    headings = [block for block in blocks if block.kind == "heading"]
    titles = (text[block.start : block.end].strip("#=-~ ") for block in headings if not block.level)
    shown = next(titles, None)
    opening = stated[:MAX_TITLE_MATCH]
    if _MADE_UP.fullmatch(opening) or not _SHAPING.sub("", stated).isprintable():
        return shown
    if _FILE_NAME.fullmatch(opening) and not any(
        stated in text[block.start : block.end] for block in headings
    ):
        return shown
    # A web page's stated title is often the one shown, with the name of the site added.
    with_site = shown and re.match(rf"{re.escape(shown[:MAX_TITLE_MATCH])} [-–—|·:]", stated)
    return shown if with_site else stated
