"""How large a stretch of a document is: in words, in a model's tokens, or by a caller's count."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens
from themegraph.layout.markup import marked_up
from themegraph.model.document import Structure, Wrapping
from themegraph.model.options import Options
from themegraph.runtime.token_counts import token_counter

MOST_MARKUP = 0.75  # of a limit; a longer link target leaves no room for the text that it is on


class Limit(NamedTuple):
    """The most that a segment's text may count."""

    most: int
    count: Callable[[str], int]


def count_words(text: str) -> int:
    """Count what stands between white space. Speakers' labels and code count too."""
    return len(text.split())


def limits_of(options: Options) -> list[Limit]:
    """Return the limits that the options set. This loads the tokenizer, if they need one."""
    limits = []
    if options.max_segment_words:
        limits.append(Limit(options.max_segment_words, count_words))
    if options.max_segment_tokens:
        limits.append(Limit(options.max_segment_tokens, token_counter(options.tokenizer)))
    return limits


def fullness(text: str, limits: Sequence[Limit]) -> float:
    """Return how much of the tightest limit a text takes, with the space around it or without."""
    forms = {text, text.strip()}
    return max((limit.count(form) / limit.most for limit in limits for form in forms), default=0)


def fitting_wrappings(structure: Structure, limits: Sequence[Limit]) -> list[Wrapping]:
    """Return the links and code fences that segments of a limited size have room for."""
    return [
        wrapping
        for wrapping in structure.wrappings
        if fullness(wrapping.opening + wrapping.closing, limits) <= MOST_MARKUP
    ]


def gauge_of(tokens: Tokens, limits: Sequence[Limit]) -> Callable[[int, int], float]:
    """Return a function from two offsets to the `fullness` of the text between them.

    That is the larger of its own and that of its Markdown, so a limit holds in the export too.
    """
    text, wrappings = tokens.document.text, fitting_wrappings(tokens.structure, limits)
    most_words = next((limit.most for limit in limits if limit.count is count_words), None)
    words = _unspaced_words(tokens) if most_words and tokens.rules.unspaced else []

    def gauge(start: int, end: int) -> float:
        unspaced = (bisect_left(words, end) - bisect_left(words, start)) / (most_words or 1)
        forms = {text[start:end], marked_up(text, wrappings, start, end)}
        return max(unspaced, *(fullness(form, limits) for form in forms))

    return gauge


def _unspaced_words(tokens: Tokens) -> list[int]:
    """Where the words start, in a script without spaces. The parser has not seen the asides."""
    from icu4py.breakers import WordBreaker

    words: list[int] = tokens.start[tokens.pos != Pos.PUNCT].tolist()
    for aside in (block for block in tokens.structure.blocks if block.kind == "aside"):
        forms = list(WordBreaker(tokens.document.text[aside.start : aside.end], tokens.language))
        starts = accumulate(map(len, forms), initial=aside.start)
        words += (start for start, form in zip(starts, forms, strict=False) if form[0].isalnum())
    return sorted(words)
