"""Finding a Markdown file's links and code again in its extracted text.

Reading changes white space and how letters are composed, and little else. So places are counted
without those, and a stretch is looked for nearest to where that count puts it.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import regex

from themegraph.model.document import Wrapping

REACH = 64  # characters to look on each side, and half of those since the stretch before
_UNSEEN = regex.compile(r"[\s\p{C}]+")


class Wrapped(NamedTuple):
    """A stretch as a reader saw it, and what the file had around it."""

    place: int
    """How many characters came before it."""
    characters: str
    opening: str
    closing: str


def inked(text: str) -> str:
    """Return a text's characters as `Wrapped` counts and holds them: the visible ones, apart."""
    return str(_UNSEEN.sub("", unicodedata.normalize("NFKD", text)))


def wrappings_in(text: str, stretches: Iterable[Wrapped]) -> Iterator[Wrapping]:
    """Place stretches, which are in order and do not overlap, in the text that was made of them."""
    characters = inked(text)
    ink = {character: len(inked(character)) for character in set(text)}
    through = np.fromiter(map(ink.get, text), np.int32, len(text)).cumsum()  # by offset
    drift = done = free = 0
    for place, wanted, opening, closing in stretches:
        start = _nearest(characters, wanted, max(place + drift, done), done)
        drift, done = start - place, min(start + len(wanted), len(characters))
        first, last = through.searchsorted([start + 1, done]).tolist()
        if free <= first <= last:  # Two stretches cannot share a ligature.
            free = last + 1
            yield Wrapping(start=first, end=free, opening=opening, closing=closing)


def _nearest(characters: str, wanted: str, expected: int, first: int) -> int:
    """Where `wanted` is, from `first` on. If it was itself mended, it is where it was expected."""
    reach = REACH + (expected - first) // 2
    earlier = characters.rfind(wanted, max(first, expected - reach), expected + len(wanted))
    later = characters.find(wanted, expected, expected + reach + len(wanted))
    found = [place for place in (earlier, later) if place >= 0]
    return min(found, key=lambda place: abs(place - expected), default=expected)
