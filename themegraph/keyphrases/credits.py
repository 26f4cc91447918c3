"""Names that a text cites, and its legal notices: they are in it, but it is not about them."""

import re
from collections.abc import Iterator

import numpy as np

from themegraph.arrays import Bools
from themegraph.keyphrases.words import Role, Words, any_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

MAX_CITATION_TOKENS = 12
DATELINE_TOKENS = 60  # from the start, past a headline
_NOTICES = (
    "©",
    "ights reserved",
    "ights Reserved",
    "Copyright (c)",
    "Copyright (C)",
    "Copyright 19",
    "Copyright 20",
    "digital or hard copies",
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d[a-z]?[);]")
_AMONG_AUTHORS = frozenset(["and", "&", "et", "al", "al.", ",", "und", "y", "e"])
_BEFORE_A_YEAR = _AMONG_AUTHORS | {"("}
_AFTER_A_YEAR = any_of(Role.CLOSE, Role.PAUSE)
_DIGIT, _TERMINAL = int(Trait.DIGIT), int(Trait.TERMINAL)
_OPEN, _CLOSE, _PROPN = int(Role.OPEN), int(Role.CLOSE), int(Pos.PROPN)
_NEXT_TWO = np.array([[1], [2]])
_CAPITALISED, _CAPITALS = int(Trait.CAPITALISED), int(Trait.CAPITALS)


def credited(tokens: Tokens, words: Words) -> Bools | None:
    """By token: whether it is in a credit or a heading's number. None if no token is."""
    stretches = [
        *_citations(tokens, words),
        *_notices(tokens),
        *_divisions(tokens),
        *_agency(tokens, words),
    ]
    if not stretches:
        return None
    marked = np.zeros(len(tokens), bool)
    for first, end in stretches:
        marked[first:end] = True
    return marked


def _citations(tokens: Tokens, words: Words) -> Iterator[tuple[int, int]]:
    """The names in "(Lee and Park, 2004)", "Lee (2004)" and "Lee et al."."""
    dated = (_AFTER_A_YEAR[words.kind[1:]] & tokens.has(Trait.DIGIT)).nonzero()[0].tolist()
    ends = [at for at in dated if _YEAR.fullmatch(_form(tokens, at) + _form(tokens, at + 1))]
    if "et" in tokens.forms:
        after = (tokens.form[:-1] == tokens.forms.index("et")).nonzero()[0] + 1
        ends += [at for at in after.tolist() if _form(tokens, at) in ("al", "al.")]
    return ((_first_author(tokens, end), end) for end in ends)


def _first_author(tokens: Tokens, end: int) -> int:
    """Where the surnames before `end` start. A longer name is no author's: Blade Runner (1982)."""
    first, named = end, False
    while first > max(0, end - MAX_CITATION_TOKENS):
        token = first - 1
        capital = tokens.traits.item(token) & (_CAPITALISED | _CAPITALS) == _CAPITALISED
        if capital and tokens.pos.item(token) <= _PROPN:
            if named:
                return first + 1
            named = True
        elif _form(tokens, token) in (_BEFORE_A_YEAR if first == end else _AMONG_AUTHORS):
            named = False
        else:
            break
        first = token
    return first


def _form(tokens: Tokens, token: int) -> str:
    return tokens.forms[tokens.form.item(token)]


def _notices(tokens: Tokens) -> Iterator[tuple[int, int]]:
    """The sentences that claim copyright."""
    text = tokens.document.text
    for notice in filter(text.__contains__, _NOTICES):
        at = np.array([found.start() for found in re.finditer(re.escape(notice), text)])
        sentence = np.maximum(np.searchsorted(tokens.sentence_start, at, side="right") - 1, 0)
        for held in np.unique(sentence[at < tokens.sentence_end[sentence]]).tolist():
            yield tokens.first_token.item(held), tokens.first_token.item(held + 1)


def _divisions(tokens: Tokens) -> list[tuple[int, int]]:
    """The first word of a heading such as "SEC. 2. Funds" or "Kapitel 3"."""
    headings = tokens.first_token[:-1][tokens.in_heading]
    if len(headings) < 2:
        return []
    following = tokens.traits.take(headings + _NEXT_TWO, mode="clip")
    numbered = (following[0] | following[1] * (following[0] & _TERMINAL != 0)) & _DIGIT != 0
    return [(first, first + 1) for first in headings[numbered].tolist()]


def _agency(tokens: Tokens, words: Words) -> list[tuple[int, int]]:
    """The name in brackets of a dateline such as "OSLO (Wire) - "."""
    kinds = words.kind[:DATELINE_TOKENS].tolist()
    if _CLOSE not in kinds[2:-2]:
        return []
    close = kinds.index(_CLOSE, 2)
    dashed = _form(tokens, close + 1) in ("-", "--", "–", "—")
    return [(close - 1, close)] if dashed and kinds[close - 2] == _OPEN else []
