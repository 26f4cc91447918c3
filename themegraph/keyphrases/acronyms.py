"""Acronyms that a text defines: "support vector machine (SVM)", or the other way round."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from themegraph.arrays import Ints
from themegraph.keyphrases.spans import PLACE_VALUES, Spans
from themegraph.keyphrases.words import Role, Words
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

MAX_ACRONYMS = 200  # a document's; each takes a pass over the text
MAX_LONG_FORM = 9  # tokens
_OPEN, _CLOSE, _CAPITALS = int(Role.OPEN), int(Role.CLOSE), int(Trait.CAPITALS)
_WITHIN_A_NAME = {*range(Pos.DET + 1), Pos.CCONJ, Pos.PART, Role.STOP, Role.LINK, Role.LETTER}
_ACRONYM = re.compile(r"(?=.*[A-Z].*[A-Z])\w[\w&-]{1,9}")


class Definition(NamedTuple):
    """Positions of tokens: the acronym, and where its long form starts and ends."""

    acronym: int
    first: int
    end: int


def with_acronyms(
    spans: Spans, tokens: Tokens, words: Words, defined: list[Definition]
) -> tuple[Spans, Ints]:
    """The spans, with each acronym made a mention of its long form, and the long forms' places."""
    identity, sound = spans.identity.copy(), spans.sound.copy()
    spelt_out = np.zeros(len(identity), bool)
    unusual: dict[int, tuple[NDArray[Any], ...]] = {}
    for acronym, first, end in defined:
        name = words.identity[first:end]
        long = name[::-1] @ PLACE_VALUES[: len(name)]
        short = (identity == words.identity[acronym : acronym + 1] * PLACE_VALUES[0]).nonzero()[0]
        forms = tokens.form[spans.last[short]].tolist()
        short = short.compress([not tokens.forms[form][1:].islower() for form in forms])  # MAP, map
        known = (spans.identity == long).nonzero()[0]
        identity[short], sound[short] = long, False
        sound[known] = spelt_out[known] = True
        if not len(known):  # "Food and Drug Administration" is no plain noun phrase
            at = (words.identity[: -len(name)] == name[0]).nonzero()[0]
            at = at[(words.identity[at[:, None] + np.arange(len(name))] == name).all(axis=1)]
            every = np.ones(len(at), bool)
            unusual[int(long)] = (np.full(len(at), long), at, at + len(name) - 1, every, every)
    columns = [identity, spans.first, spans.last, sound, spelt_out]
    if unusual:
        columns = [np.concatenate(parts) for parts in zip(columns, *unusual.values(), strict=True)]
        order = columns[2].argsort(kind="stable")
        columns = [column[order] for column in columns]
    return Spans(*columns[:-1]), columns[-1].nonzero()[0]


def definitions(tokens: Tokens, words: Words) -> list[Definition]:
    """The first definition of each acronym in each text."""
    found: dict[int, Definition] = {}
    in_text = Counter[int]()
    for acronym, first, end in _bracketed(tokens, words):
        identity, text = words.identity.item(acronym), tokens.text_tokens.part.item(acronym)
        form = tokens.forms[tokens.form.item(acronym)]
        if identity in found or in_text[text] == MAX_ACRONYMS or not _ACRONYM.fullmatch(form):
            continue
        spelt = [tokens.forms[word] for word in tokens.form[first:end].tolist()]
        length = _long_form(form, spelt, words.kind[first:end].tolist())
        if length > 1 and tokens.sentence.item(end - length) == tokens.sentence.item(acronym):
            found[identity] = Definition(acronym, end - length, end)
            in_text[text] += 1
    return list(found.values())


def _bracketed(tokens: Tokens, words: Words) -> Iterator[tuple[int, int, int]]:
    """Each word that may be an acronym, with the stretch that may end in its long form."""
    texts = tokens.text_tokens
    for bracket in (words.kind == _OPEN).nonzero()[0].tolist():
        text = texts.part.item(bracket)
        start, end = texts.edges.item(text), texts.edges.item(text + 1)
        inside = words.kind[bracket + 1 : min(bracket + MAX_LONG_FORM + 2, end)].tolist()
        if bracket == start or _CLOSE not in inside:
            continue
        length = inside.index(_CLOSE)
        if length == 1:
            yield bracket + 1, max(start, bracket - MAX_LONG_FORM), bracket
        elif length and tokens.traits.item(bracket - 1) & _CAPITALS:
            yield bracket - 1, bracket + 1, bracket + 1 + length


def _long_form(acronym: str, spelt: list[str], kinds: list[int]) -> int:
    """How many of the last words the acronym stands for, or 0.

    Its letters come in order, the first of them opens a word, and most words give their initial.
    """
    letters = [letter for letter in acronym.removesuffix("s").lower() if letter.isalpha()]
    best, best_fit = 0, 0.0
    if not kinds or kinds[-1] > Pos.ADJ or not letters:
        return 0
    for length in range(1, len(spelt) + 1):
        if kinds[-length] not in _WITHIN_A_NAME or spelt[-length] == acronym:
            break
        if spelt[-length][0].lower() != letters[0] or kinds[-length] > Pos.NUM:
            continue
        rest = iter(" ".join(spelt[-length:]).lower())
        if all(letter in rest for letter in letters):
            content = zip(spelt[-length:], kinds[-length:], strict=True)
            initials = [word[0].lower() for word, kind in content if kind <= Pos.ADV]
            given = sum(initial in letters for initial in initials)
            fit = given - 2 * (len(initials) - given) - max(0, given - len(letters))
            if fit > best_fit:
                best, best_fit = length, fit
    return best
