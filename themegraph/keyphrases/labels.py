"""A segment's label: its heading, or else the phrases that tell it from its neighbours."""

import re
from collections import Counter
from itertools import pairwise

from themegraph.arrays import Ints
from themegraph.language.tokens import Tokens

MAX_LABEL_CHARACTERS = 80
CROWDED_CHARACTERS = 32  # two phrases this long are label enough
MAX_HEADING_TOKENS = 40
OPENING_TOKENS = 6
_NUMBERING = re.compile(
    r"(?:(?:(?i:sec\.|section|chapter|part|title|article|appendix|annex|chapitre|kapitel|capítulo)"
    r"|§) ?(?:\d[\d.]*|[IVXLC]+|[A-Z])\b|\d{1,2}(?:\.\d+)*(?=[ .)])|[A-Z](?:\.\d+)+"
    r"|(?:[IVX]+|[A-Z])(?=[.)] )|第\w{1,4}[章节節])[.):]?(?: [-–—:])?(?: |$)"
)
_BARE = frozenset(
    ["details", "example", "examples", "general", "miscellaneous", "notes", "other", "overview"]
)


def label_texts(tokens: Tokens, starts: Ints, phrases: list[list[str]]) -> list[str]:
    """A label for each segment, given the phrases that could be in it, best first."""
    bounds = list(pairwise([*starts.tolist(), tokens.sentences]))
    headings = [_heading(tokens, first, end) for first, end in bounds]
    uses = Counter(map(str.casefold, headings))
    texts: list[str] = []
    previous, repeats = "", 1
    for (first, end), heading, own in zip(bounds, headings, phrases, strict=True):
        text = heading or _listed(own, 3) or _opening_words(tokens, first, end)
        if heading and (uses[heading.casefold()] > 1 or heading.casefold() in _BARE):
            news = _listed([phrase for phrase in own if phrase.lower() not in heading.lower()], 2)
            text = f"{heading}: {news}" if news else heading
        repeats = repeats + 1 if text.casefold() == previous else 1
        previous = text.casefold()
        texts.append(_shortened(text) + (f" ({repeats})" if repeats > 1 else ""))
    return texts


def _heading(tokens: Tokens, sentence: int, end: int) -> str:
    """The first of the headings that open a segment to say more than its number."""
    while sentence < end and tokens.in_heading.item(sentence):
        first, block = tokens.first_token.item(sentence), tokens.block.item(sentence)
        while sentence < end and tokens.block.item(sentence) == block:
            sentence += 1
        last = min(tokens.first_token.item(sentence), first + MAX_HEADING_TOKENS)
        text = tokens.spelling(first, last)
        if numbering := _NUMBERING.match(text):
            text = text[numbering.end() :]
        if any(map(str.isalpha, text)):
            return _shortened(text.rstrip(".:： "))
    return ""


def _listed(phrases: list[str], most: int) -> str:
    crowded = sum(map(len, phrases[:2])) >= CROWDED_CHARACTERS
    return ", ".join(phrases[: 2 if crowded else most])


def _opening_words(tokens: Tokens, sentence: int, end: int) -> str:
    first, last = tokens.first_token.item(sentence), tokens.first_token.item(end)
    text = tokens.spelling(first, min(last, first + OPENING_TOKENS))
    if not any(map(str.isalnum, text)):
        return "Untitled"
    return text.rstrip(" ,;:") + "…" * (last > first + OPENING_TOKENS)


def _shortened(text: str) -> str:
    if len(text) <= MAX_LABEL_CHARACTERS:
        return text
    return (
        text[:MAX_LABEL_CHARACTERS].rsplit(" ", 1)[0][: MAX_LABEL_CHARACTERS - 1].rstrip(",;:")
        + "…"
    )
