"""Which words are worth searching for, and the stems that the store's full-text index holds."""

import unicodedata

import numpy as np
import regex

from themegraph.arrays import Bools, Ints
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.terms import stems_of
from themegraph.language.tokens import Tokens

_WORD = regex.compile(  # its \w, unlike that of re, takes the vowel signs of Thai and Hindi
    r"(?:(?<![\w.])\.)?\w+(?:(?:[-.'’&]|(?<=\d)[,:](?=\d))\w+)*(?:\+\+|#|(?<=\.\w)\.)?"
)


def stems_by_segment(tokens: Tokens, starts: Ints) -> list[list[str]]:
    """The stems of each segment that starts at one of these sentences, in reading order."""
    kept = np.flatnonzero(searchable(tokens))
    stems = [stems_of(term, tokens.language) for term in tokens.terms]
    segments = np.split(tokens.term[kept], np.searchsorted(tokens.sentence[kept], starts[1:]))
    return [[stem for term in terms.tolist() for stem in stems[term]] for terms in segments]


def bare_words(query: str) -> str:
    """A query less the signs that are no part of a word, which other engines take for syntax."""
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", query)))


def searchable(tokens: Tokens) -> Bools:
    """Useful words, talk's chatter, numbers, and the letter in "vitamin C"."""
    named = (tokens.pos <= Pos.PROPN) & tokens.has(Trait.CAPITALISED | Trait.LOWER)
    name_or_number = (named | tokens.has(Trait.DIGIT)) & ~tokens.has(Trait.STOP)
    return tokens.has(Trait.USEFUL | Trait.CHATTER) | name_or_number
