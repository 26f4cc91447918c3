"""Reference lists, contents pages and tables of figures: in a document, but not what it says."""

import re
from collections.abc import Sequence

from themegraph.document import Block
from themegraph.reading.marks import ends_sentence

MAX_NAME_CHARACTERS = 60
MIN_PROSE_WORDS = 25

_NUMBERED = r"[#=\s]*(?:[\dIVX]{1,4}\.?\s+)?"
_LISTS = re.compile(
    rf"(?i){_NUMBERED}(?:(?P<sources>references?(?: cited| list| and notes)?|bibliography|footnotes"
    r"|works cited|literature cited|endnotes|notes(?: and references)?|citations|sources"
    r"|further reading|références|bibliographie|notes et références|literatur(?:verzeichnis)?"
    r"|einzelnachweise|refer[eê]ncias|bibliograf[ií]a|参考文献)"
    r"|(?:table of )?contents|list of (?:figures|tables)|external links|see also|index|sommaire"
    r"|table des matières|inhalt(?:sverzeichnis)?|weblinks|[ií]ndice|sumário|目录)[\s:#=-]*"
)
_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|\b(?:ISBN|doi|[Ii]bid|pp?\.)|^\[\d+\]")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…_] ?){4}\s{0,8}(?:(?:\w{1,2}-)?\d{1,4}|[ivxlc]{1,6})$")
_CAPTION = re.compile(
    r"(?i:fig\.?|figure|figura|table|tableau|tabelle|tabla|chart|listing|abbildung|abb\.|图|表) ?"
    r"(?:[A-Z]?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,5})(?:\s?[:|—–]|\.?\s+[A-Z(]|\.?$)"
)
_LETTERED = re.compile(r"[^\W\d_]{2}|^[aAI]$")


def with_apparatus_aside(text: str, blocks: list[Block]) -> list[Block]:
    """The blocks, with reference lists and contents pages as asides."""
    aside: set[int] = set()
    for i, block in enumerate(blocks):
        if i in aside or block.kind == "aside":
            continue
        if block.end - block.start <= MAX_NAME_CHARACTERS and (
            name := _LISTS.fullmatch(text, block.start, block.end)
        ):
            aside.update(_list_under(i, text, blocks, sources=bool(name["sources"])))
        elif text[block.end - 1] in "0123456789ivx" and is_contents_entry(
            text[max(block.start, block.end - 40) : block.end]
        ):
            aside.add(i)
    if not aside or all(i in aside or b.kind != "paragraph" for i, b in enumerate(blocks)):
        return blocks
    return [
        Block(start=block.start, end=block.end, kind="aside") if i in aside else block
        for i, block in enumerate(blocks)
    ]


def is_contents_entry(line: str) -> bool:
    """Whether a line ends in dots that lead to a page number."""
    return bool(_CONTENTS_ENTRY.search(line[-40:]))


def is_caption(text: str) -> bool:
    """Whether a text opens as "Figure 2: ..." does, and not as "Figure 2 shows ..."."""
    return bool(_CAPTION.match(text))


def is_data(text: str) -> bool:
    """Whether a text is mostly numbers and signs, as a formula or a row of a table is."""
    words = text[:1000].split()
    lettered = sum(len(word) for word in words if _LETTERED.search(word))
    return lettered < (0.3 if ends_sentence(text) else 0.5) * sum(map(len, words))


def is_prose_table(cells: Sequence[str]) -> bool:
    """Whether a table holds sentences, as forms and page layouts do, rather than data."""
    sizes = [len(cell) for cell in cells]
    worded = (size for size, cell in zip(sizes, cells, strict=True) if _is_sentence(cell))
    return 2 * sum(worded) > sum(sizes)


def _is_sentence(cell: str) -> bool:
    letters = sum(map(str.isalpha, cell[:200]))
    return letters >= 50 or (letters >= 15 and ends_sentence(cell.strip()))


def _list_under(first: int, text: str, blocks: list[Block], sources: bool) -> range:
    """A list's name and its entries, which end at the next heading or where prose resumes."""
    last = first
    doubtful = 0
    for i in range(first + 1, len(blocks)):
        block = blocks[i]
        entry = text[block.start : block.end]
        if block.kind == "heading" and not entry[-1].isdigit():
            break
        if block.kind == "aside" or (_is_source(entry) if sources else _is_pointer(entry)):
            last, doubtful = i, 0
        elif (doubtful := doubtful + 1) > (3 if sources and last > first else 0):
            break
    return range(first, last + 1) if last > first else range(0)


def _is_source(entry: str) -> bool:
    """Citations have a year or an address, and far more capitals and stops than prose has."""
    words = entry[:2000].split()
    plain = sum(word.islower() and word.isalpha() for word in words)
    return bool(_SOURCE.search(entry)) and plain < 0.65 * len(words)


def _is_pointer(entry: str) -> bool:
    return is_contents_entry(entry) or (
        entry.count(" ") < MIN_PROSE_WORDS and not ends_sentence(entry)
    )
