"""The numbers of headings: "5.3.", "IV.", "B)", "Chapter 7:" and "SEC. 2."."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

_NUMBER = re.compile(
    r"(?P<division>(?:(?i:sec\.|section|chapter|part|title|subtitle|article|appendix|annex|book"
    r"|chapitre|kapitel|capítulo|teil|partie|parte)|§)\s?"
    r"(?:\d{1,4}[A-Za-z]?(?:\.\d+)*|(?<=\s)(?:[IVXLC]{1,7}|[A-Z]))\b[.:)]?"
    r"|第[\d一二三四五六七八九十百]{1,4}[章节節])(?:\s*[-–—:](?=\s))?\s*"
    r"|(?:(?P<outline>(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){1,4}\.?|\d{1,2}[.)]|[IVX]{2,5}[.)])"
    r"|(?P<bare>\d{1,2})|(?P<letter>[A-Z])[.)])(?:\s+[-–—:](?=\s))?(?:\s+|$)"
)
_ROMAN_NEIGHBOURS = {"I": "II", "V": "IV", "X": "IX"}


class HeadingNumber(NamedTuple):
    """What a line opens with that could be its number."""

    style: Literal["division", "outline", "bare", "letter"]
    """As in "Chapter 7", "5.3.", "5" and "B.". The last two may also be part of the wording."""
    label: str
    """The number itself, without its closing stop."""
    end: int
    """The offset at which the wording starts."""

    @property
    def depth(self) -> int:
        """The level in the outline that the number shows: 2 for "5.3"."""
        return 1 + self.label.count(".") if self.style == "outline" else 1


def heading_number(line: str) -> HeadingNumber | None:
    """Return the number that a line opens with, going by that line alone."""
    found = _NUMBER.match(line)
    if not found:
        return None
    if found["division"]:
        return HeadingNumber("division", found["division"], found.end())
    if found["outline"]:
        return HeadingNumber("outline", found["outline"].rstrip(".)"), found.end())
    if line[found.end() : found.end() + 1].islower():
        return None  # "30 years" and "E. coli"
    style: Literal["bare", "letter"] = "bare" if found["bare"] else "letter"
    return HeadingNumber(style, found[style], found.end())


def section_name(heading: str) -> str:
    """Return a heading's wording, less its markup and anything that could be its number."""
    heading = heading.strip("#=-: \n")
    number = heading_number(heading)
    return heading[number.end :] if number else heading


def number_lengths(headings: Sequence[str]) -> list[int]:
    """Return how many characters of each of a document's headings are its number.

    "30 Years On", "2.5 million" and "J. Smith" open as numbered headings do. So such a number
    counts only if another heading has one that belongs to the same series.
    """
    numbers = [heading_number(heading) for heading in headings]
    series = Counter(number.label.partition(".")[0] for number in numbers if number)
    return [
        number.end if number and _is_number(number, heading, series) else 0
        for number, heading in zip(numbers, headings, strict=True)
    ]


def _is_number(number: HeadingNumber, heading: str, series: Counter[str]) -> bool:
    label = number.label
    if number.style == "bare":
        return str(int(label) - 1) in series or str(int(label) + 1) in series
    if number.style == "letter":
        neighbours = (chr(ord(label) - 1), chr(ord(label) + 1), _ROMAN_NEIGHBOURS.get(label))
        return any(neighbour in series for neighbour in neighbours)
    could_be_decimal = number.depth == 2 and heading[number.end : number.end + 1].islower()
    return not could_be_decimal or series[label.partition(".")[0]] > 1
