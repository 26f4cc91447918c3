"""What search matches on: the stems of a text's lemmas, and of a query's."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.terms import stems_of
from themegraph.language.tokens import Tokens

_WORD = re.compile(
    r"(?:(?<![\w.])\.)?\w+(?:(?:[-.'’&]|(?<=\d)[,:](?=\d))\w+)*(?:\+\+|#|(?<=\.\w)\.)?"
)


def stems_by_segment(tokens: Tokens, starts: Ints) -> list[list[str]]:
    """The stems of each segment that starts at one of these sentences, in reading order."""
    kept = np.flatnonzero(searchable(tokens))
    stems = [stems_of(term, tokens.language) for term in tokens.terms]
    segments = np.split(tokens.term[kept], np.searchsorted(tokens.sentence[kept], starts[1:]))
    return [[stem for term in terms.tolist() for stem in stems[term]] for terms in segments]


class Query(NamedTuple):
    """What ranked search looks for."""

    phrase: list[str]
    """The stems of its lemmas, in order."""
    stems: list[str]
    """Those once each, and those of its spellings: out of context a word may be tagged wrongly."""


def bare_words(query: str) -> str:
    """A query less the signs that are no part of a word, which other engines take for syntax."""
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", query)))


def query_of(tokens: Tokens) -> Query:
    """Return the stems to search for, given a user's words as `parse_phrase` reads them."""

    def stems(words: Iterable[str]) -> list[str]:
        return [stem for word in words for stem in stems_of(word, tokens.language)]

    kept = searchable(tokens)
    if not kept.any():  # "well" may be a noun in the documents
        kept = tokens.has(Trait.LOWER | Trait.CAPITALISED)
    phrase = stems(tokens.terms[term] for term in tokens.term[kept])
    spelt = stems(tokens.forms[form].lower() for form in tokens.form[kept])
    # Nobody searches for a filler, so "hmm tagger" means the acronym.
    rules = tokens.rules
    no_words = (rules.fillers | rules.slurs | rules.stop_words) - rules.emphasis
    acronyms = stems(form for form in tokens.forms if form in no_words)
    return Query(phrase, list(dict.fromkeys(phrase + spelt + acronyms)))


def searchable(tokens: Tokens) -> Bools:
    """Useful words, talk's chatter, numbers, and the letter in "vitamin C"."""
    named = (tokens.pos <= Pos.PROPN) & tokens.has(Trait.CAPITALISED | Trait.LOWER)
    name_or_number = (named | tokens.has(Trait.DIGIT)) & ~tokens.has(Trait.STOP)
    return tokens.has(Trait.USEFUL | Trait.CHATTER) | name_or_number
