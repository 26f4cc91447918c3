"""Which paragraphs are headings, where only their wording can tell."""

import re
from collections.abc import Sequence

from themegraph.layout.numbering import heading_number
from themegraph.layout.typography import LIST_MARKER, UNDERLINE, ends_sentence

MAX_HEADING_CHARACTERS = 160
MAX_TITLE_CHARACTERS = 250
MAX_HEADING_WORDS = 10
MAX_NUMBERED_WORDS = 16
MIN_PROSE_CHARACTERS = 60

_HASHES = re.compile(r"(#{1,6}) +\S")
_WIKI = re.compile(r"(={2,6}) ?[^=]+\1")
_OPENING_SECTION = re.compile(r"(?i:abstract|introduction|summary|background|overview|preface)")
_UNFINISHED = re.compile(r"[,;:=，；：/&+–—-]$|\b(?:and|or|the|of|to|that|is|are|by|with|where)$")
_NOT_WORDING = re.compile(r"[=<>{}|@\\→。]|://|\w\. +[A-Z][a-z]+ [a-z]|^(?:Fig(?:ure)?|Table)\b")


def heading_levels(paragraphs: Sequence[str]) -> dict[int, int]:
    """The level of each paragraph that is a heading, by its index. A title has level 0."""
    short = {
        i: " ".join(paragraph.split())
        for i, paragraph in enumerate(paragraphs[:-1])
        if len(paragraph) <= (MAX_HEADING_CHARACTERS if i else MAX_TITLE_CHARACTERS)
    }
    if not short:
        return {}
    levels = {i: level for i, line in short.items() if (level := _drawn_level(paragraphs[i], line))}
    numbered = {i: level for i, line in short.items() if (level := numbered_level(line))}
    punctuated = _is_punctuated_prose(paragraphs, numbered)
    if 0 in short and may_be_title(short[0]):
        if 0 in levels:
            is_title = all(level > levels[0] for i, level in levels.items() if i)
        else:
            is_title = punctuated and _reads_as_title(short[0], paragraphs[1])
        if is_title:
            levels[0] = 0
    if punctuated:
        unsettled = [i for i in short if i not in levels]
        candidates = {i for i in unsettled if i in numbered or _reads_as_heading(short[i])}
        for i in candidates:
            number = heading_number(short[i]) if i in numbered else None
            division = number and number.style == "division"
            if division or _opens_prose(i, paragraphs, candidates, numbered):
                levels[i] = numbered.get(i, 1)
    return levels


def may_be_title(heading: str) -> bool:
    """Whether a document's first heading could name the whole, and not only its first section."""
    number = heading_number(heading)
    counts_things = number and number.style == "bare" and number.label != "1"  # as in "10 Ways"
    numbered = numbered_level(heading) and not counts_things
    return not (numbered or _OPENING_SECTION.fullmatch(heading))


def numbered_level(line: str) -> int:
    """The depth of a heading such as "5.3. Pumps" or "SEC. 2. REPEAL.", or 0 for other lines."""
    number = heading_number(line)
    if not number:
        return 0
    wording = line[number.end :]
    if number.style != "division" and (
        not wording[:1].isalnum()
        or (number.style == "letter" and number.label not in "IVX" and not wording[:3].isupper())
        or ")" in line[: number.end]
    ):
        return 0  # an initial, or an item of a list
    in_capitals = wording.isupper() and not wording.endswith((",", ";"))
    if not in_capitals and (
        wording[:1].islower()
        or wording.count(" ") >= MAX_NUMBERED_WORDS
        or wording.endswith((".", "。"))
        or _UNFINISHED.search(wording)
        or _NOT_WORDING.search(wording)
    ):
        return 0
    return number.depth


def _drawn_level(paragraph: str, line: str) -> int:
    """The depth of a heading that is marked with hashes, equals signs or an underline."""
    if marks := _HASHES.match(line) or _WIKI.fullmatch(line):
        return len(marks[1])
    if line[-1] in "-=~^*_" and line.strip("-=~^*_ "):
        *above, last = paragraph.splitlines()
        if above and UNDERLINE.fullmatch(last.strip()):
            return 1 if line[-1] == "=" else 2
    return 0


def _reads_as_heading(line: str) -> bool:
    return (
        not ends_sentence(line.removesuffix("?") if line.istitle() else line)
        and line.count(" ") < MAX_HEADING_WORDS
        and line[0].isalnum()
        and not line[0].islower()
        and sum(map(str.isalpha, line)) > max(1, len(line) // 3)
        and not (LIST_MARKER.match(line) or _UNFINISHED.search(line) or _NOT_WORDING.search(line))
    )


def _reads_as_title(line: str, following: str) -> bool:
    return (
        not line.rstrip("\"'”’").endswith((".", ",", ";", ":", "。"))
        and (len(following) > len(line) or not ends_sentence(line))
        and any(map(str.isalpha, line))
        and not LIST_MARKER.match(line)
    )


def _is_punctuated_prose(paragraphs: Sequence[str], numbered: dict[int, int]) -> bool:
    """Whether a missing full stop means anything here. In speech and in bare lines it does not."""
    step = len(paragraphs) // 60 + 1
    sample = [paragraphs[i] for i in range(0, len(paragraphs), step) if i not in numbered]
    stopped = [p for p in sample if ends_sentence(p) or ". " in p or p.endswith((":", ";", "--"))]
    remarks = sum(len(p) < 25 for p in stopped)
    chatter = len(sample) >= 10 and remarks > 0.2 * len(sample)
    return not chatter and 2 * sum(map(len, stopped)) >= sum(map(len, sample[1:]))


def _opens_prose(
    i: int, paragraphs: Sequence[str], candidates: set[int], numbered: dict[int, int]
) -> bool:
    """Whether a short line stands over prose, alone or with a subheading, and is no list item."""
    first = last = i
    while first - 1 in candidates and i - first < 3:
        first -= 1
    while last + 1 in candidates and last - i < 3:
        last += 1
    following = paragraphs[last + 1]
    prose = len(following) >= MIN_PROSE_CHARACTERS or ends_sentence(following)
    if i in numbered:
        return (
            prose
            and (i == last or numbered.get(i + 1, 9) > numbered[i])
            and (numbered.get(i - 1) != numbered[i])
        )
    before = paragraphs[first - 1] if first else "."
    return (
        prose
        and last - first < 2
        and not before.endswith((":", ","))
        and not following[0].islower()
    )
