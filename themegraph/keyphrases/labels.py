"""A segment's label: its heading, or else the phrases that tell it from its neighbours."""

from collections import Counter
from itertools import pairwise

import numpy as np

from themegraph.arrays import Bools, Ints, Partition
from themegraph.language.tokens import Tokens

MAX_LABEL_CHARACTERS = 80
CROWDED_CHARACTERS = 32  # two phrases this long are label enough
MAX_HEADING_TOKENS = 40
OPENING_TOKENS = 6
UNTITLED = "Untitled"
_BARE = frozenset(
    ["details", "example", "examples", "general", "miscellaneous", "notes", "other", "overview"]
)


def label_texts(
    tokens: Tokens, openings: Ints, segments: Partition, phrases: list[list[str]]
) -> list[str]:
    """Return a label for each segment, given its first token and its phrases, best first.

    `segments` tells which text each belongs to.
    """
    edges = np.concatenate([openings, [len(tokens)]])
    spans = list(pairwise(edges.tolist()))
    sentences = pairwise(tokens.first_token.searchsorted(edges).tolist())
    numbering = tokens.marked("number")
    headings = [_heading(tokens, numbering, first, end) for first, end in sentences]
    by_text = zip(
        segments.split(spans), segments.split(headings), segments.split(phrases), strict=True
    )
    return [label for own in by_text for label in _labels_of_text(tokens, *own)]


def _labels_of_text(
    tokens: Tokens, spans: list[tuple[int, int]], headings: list[str], phrases: list[list[str]]
) -> list[str]:
    uses = Counter(map(str.casefold, headings))
    texts: list[str] = []
    previous, repeats = "", 1
    for (first, end), heading, own in zip(spans, headings, phrases, strict=True):
        if first == end:  # all code, or all table, which goes on from the segment before
            text = previous or UNTITLED
        elif not heading:
            text = _listed(_fresh(own, previous) or own, 3) or _opening_words(tokens, first, end)
        elif uses[heading.casefold()] > 1 or heading.casefold() in _BARE:
            text = _qualified(heading, _fresh(_fresh(own, heading), previous))
        else:
            text = heading
        text = _shortened(text, MAX_LABEL_CHARACTERS)
        repeats = repeats + 1 if text.casefold() == previous.casefold() else 1
        texts.append(f"{text} ({repeats})" if repeats > 1 else text)
        previous = text
    return texts


def _fresh(phrases: list[str], label: str) -> list[str]:
    """The phrases that are not in this label already."""
    said = f" {label.casefold().replace(',', '').replace(':', '')} "
    return [phrase for phrase in phrases if f" {phrase.casefold()} " not in said]


def _qualified(heading: str, phrases: list[str]) -> str:
    if not phrases:
        return heading
    heading = _shortened(heading, MAX_LABEL_CHARACTERS - CROWDED_CHARACTERS)
    return f"{heading}: {_listed(phrases, 1 if len(heading) > CROWDED_CHARACTERS else 2)}"


def _heading(tokens: Tokens, numbering: Bools, sentence: int, end: int) -> str:
    """The first of the headings that open a segment to say more than its number."""
    while sentence < end and tokens.in_heading.item(sentence):
        first, block = tokens.first_token.item(sentence), tokens.block.item(sentence)
        while sentence < end and tokens.block.item(sentence) == block:
            sentence += 1
        last = min(tokens.first_token.item(sentence), first + MAX_HEADING_TOKENS)
        first += int(numbering[first:last].sum())
        text = tokens.spelling(first, last) if first < last else ""
        if any(map(str.isalpha, text)):
            return text.rstrip(".:： ")
    return ""


def _listed(phrases: list[str], most: int) -> str:
    crowded = sum(map(len, phrases[:2])) >= CROWDED_CHARACTERS
    return ", ".join(phrases[: min(most, 2) if crowded else most])


def _opening_words(tokens: Tokens, first: int, last: int) -> str:
    text = tokens.spelling(first, min(last, first + OPENING_TOKENS))
    if not any(map(str.isalnum, text)):
        return UNTITLED
    return text.rstrip(" ,;:") + "…" * (last > first + OPENING_TOKENS)


def _shortened(text: str, characters: int) -> str:
    if len(text) <= characters:
        return text
    return text[:characters].rsplit(" ", 1)[0][: characters - 1].rstrip(",;:") + "…"
