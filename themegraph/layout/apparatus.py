"""Reference lists, contents pages and tables of figures: in a document, but not what it says."""

import re
from collections.abc import Sequence

from themegraph.layout.numbering import heading_number, section_name
from themegraph.layout.typography import ends_sentence
from themegraph.model.document import Block

MAX_NAME_CHARACTERS = 60
MIN_PROSE_WORDS = 25
MAX_HEAD_WORDS = 20
MAX_BYLINE_BLOCKS = 60
MAX_ODD_CHARACTERS = 300
MAX_ODD_ENTRIES = 4
"""A list goes on past this many entries in a row that look unlike the rest."""

_LISTS = re.compile(
    r"(?i)(?:(?P<sources>references?(?: cited| list| and notes)?|bibliography|footnotes"
    r"|works cited|literature cited|endnotes|notes(?: and references)?|citations|sources"
    r"|further reading|références|bibliographie|notes et références|literatur(?:verzeichnis)?"
    r"|einzelnachweise|refer[eê]ncias|bibliograf[ií]a|参考文献)"
    r"|(?:table of )?contents|list of (?:figures|tables)|external links|see also|index|sommaire"
    r"|table des matières|inhalt(?:sverzeichnis)?|weblinks|[ií]ndice|sumário|目录)"
)
_OPENING_SECTION = re.compile(r"(?i)(?:abstract|introduction|summary|résumé|摘要)")
_ADDRESS = re.compile(r"[\w}]@\w|Universi|Institut|Department|Dept\.|Laborator|College|School of")
_NUMBERED_SOURCE = re.compile(r"\[\d{1,3}\]\s[^\0]{10,400}?\b(?:1[89]|20)\d\d\b")
_SOURCE = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|https?:|\b(?:ISBN|doi|[Ii]bid|pp?\.)|^\[\d+\]")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…_] ?){4}\s{0,8}(?:(?:\w{1,2}-)?\d{1,4}|[ivxlc]{1,6})$")
_CAPTION = re.compile(
    r"(?i:fig\.?|figure|figura|table|tableau|tabelle|tabla|chart|listing|abbildung|abb\.|图|表) ?"
    r"(?:[A-Z]?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,5})(?:\s?[:|—–]|\.?\s+[A-Z(]|\.?$)"
)
_LETTERED = re.compile(r"[^\W\d_]{2}|^[aAI]$")


def with_apparatus_aside(text: str, blocks: list[Block]) -> list[Block]:
    """The blocks, with reference lists and contents pages as asides."""
    aside = set(_byline(text, blocks))
    for i, block in enumerate(blocks):
        if i in aside:
            continue
        if block.end - block.start <= MAX_NAME_CHARACTERS and (
            name := _LISTS.fullmatch(section_name(text[block.start : block.end]))
        ):
            aside.update((_sources_under if name["sources"] else _pointers_under)(i, text, blocks))
        elif (text[block.start] == "[" or text[block.end - 1] in "0123456789ivx") and (
            _is_stray_entry(text[block.start : block.end])
        ):
            aside.add(i)
    if not aside or all(i in aside or b.kind != "paragraph" for i, b in enumerate(blocks)):
        return blocks
    return [
        Block(start=block.start, end=block.end, kind="aside") if i in aside else block
        for i, block in enumerate(blocks)
    ]


def names_sources(heading: str) -> bool:
    """Whether a heading can only be that of a list of sources, as "7. References" is."""
    name = _LISTS.fullmatch(section_name(heading))
    return bool(name and name["sources"] and name[0].lower() not in ("notes", "sources"))


def could_be_running_head(line: str) -> bool:
    """Whether a line that recurs in a page's margin is only a label, and no part of the prose."""
    is_sentence = ends_sentence(line) and _plain_share(line) > 0.5
    return line.count(" ") < MAX_HEAD_WORDS and not is_sentence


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


def _byline(text: str, blocks: list[Block]) -> list[int]:
    """The names and addresses between a paper's title and its first prose."""
    if len(blocks) < 3:
        return []
    titles = (
        i for i, block in enumerate(blocks[:10]) if block.kind == "heading" and not block.level
    )
    first = next(titles, len(blocks)) + 1
    names, addressed = [], False
    for i, block in enumerate(blocks[first : first + MAX_BYLINE_BLOCKS], first):
        entry = text[block.start : min(block.end, block.start + 2000)]
        if block.kind != "aside":
            if _OPENING_SECTION.match(section_name(entry)) or _is_prose(entry):
                break
            names.append(i)
        addressed = addressed or bool(_ADDRESS.search(entry))
    else:
        return []

    if _OPENING_SECTION.match(section_name(entry)):
        return names if addressed or len(names) > 1 else []
    # The last line before the prose may be its heading.
    over_prose = bool(names) and blocks[names[-1]].kind == "heading"
    return names[: len(names) - over_prose] if addressed else []


def _is_prose(entry: str) -> bool:
    plain = _plain_share(entry[:300])
    return plain > 0.4 or (ends_sentence(entry) and (plain > 0.2 or " " not in entry))


def _plain_share(entry: str) -> float:
    """The share of words that are all small letters: most of prose, and little of a name."""
    words = entry[:2000].split()
    return sum(word.islower() and word.rstrip(".,").isalpha() for word in words) / max(
        1, len(words)
    )


def _sources_under(name: int, text: str, blocks: list[Block]) -> range:
    """A reference list, which ends at the next heading or where prose resumes."""
    last, end = name, name + 1
    while end < len(blocks) and blocks[end].kind != "heading" and end - last <= MAX_ODD_ENTRIES:
        entry = text[blocks[end].start : blocks[end].end]
        if blocks[end].kind == "aside" or _is_source(entry):
            last = end
        elif _is_prose(entry) and (last == name or len(entry) > MAX_ODD_CHARACTERS):
            break
        end += 1
    if last == name:
        return range(0)
    # Print often parts the last entry's final line from it.
    return range(name, end if end == last + 2 else last + 1)


def _pointers_under(name: int, text: str, blocks: list[Block]) -> range:
    """A list of pages or links. It ends at its last page number, or else at the next heading."""
    paged: list[int] = []
    headings: list[int] = []
    end = name + 1
    while end < len(blocks) and end - (paged[-1:] or headings[:1] or [end])[0] <= MAX_ODD_ENTRIES:
        block = blocks[end]
        if block.kind == "paragraph" and not _is_pointer(text[block.start : block.end]):
            break
        entry = text[block.start : block.end]
        if entry[-1].isdigit() and not _is_division(entry):
            paged.append(end)
        elif block.kind == "heading":
            headings.append(end)
        end += 1
    if len(paged) > 2:
        end = paged[-1] + 1
    elif headings:
        end = headings[0]
    return range(name, end) if end > name + 1 else range(0)


def _is_division(entry: str) -> bool:
    """Whether an entry is only "Chapter 2" or its like, whose number is not a page's."""
    number = heading_number(entry)
    return bool(number and number.style == "division" and number.end == len(entry))


def _is_source(entry: str) -> bool:
    """Citations have a year or an address, and far more capitals and stops than prose has."""
    return bool(_SOURCE.search(entry)) and _plain_share(entry) < 0.7


def _is_stray_entry(entry: str) -> bool:
    """Whether a paragraph is plainly from a contents page or a reference list with no heading."""
    cited = _NUMBERED_SOURCE.match(entry) and _plain_share(entry) < 0.4
    return bool(cited) or is_contents_entry(entry)


def _is_pointer(entry: str) -> bool:
    return is_contents_entry(entry) or (
        entry.count(" ") < MIN_PROSE_WORDS and not ends_sentence(entry)
    )
