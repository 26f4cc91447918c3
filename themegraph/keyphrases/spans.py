"""Stretches of tokens that have the form of a noun phrase, nested ones too."""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.keyphrases.words import Role, Words, any_of, identities
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens

MAX_TOKENS = 5
# To bound the memory, a list of millions of nouns gets shorter phrases. Prose never does.
MAX_SPANS = 3_500_000
MAX_GRID = 6_000_000
HEAD_FIRST = frozenset(["ca", "es", "fr", "it", "pt", "ro"])
"""Languages that put adjectives after the noun."""
PLACE_VALUES = np.cumprod(np.full(16, 0x9E3779B97F4A7C15, np.uint64))
"""A span's identity is the sum of its words' identities times these, from its last word back."""

_NOUNS = any_of(Pos.NOUN, Pos.PROPN)
_DEPENDENTS = any_of(Role.LETTER, Role.BLAND)
_HEADS = _NOUNS | _DEPENDENTS | any_of(Pos.GERUND)
_MODIFIERS = _HEADS | any_of(Pos.ADJ, Pos.PARTICIPLE)
_MISTAKABLE = any_of(Pos.VERB, Pos.ADJ)
_NOUN, _VERB, _DET, _LINK = map(int, (Pos.NOUN, Pos.VERB, Pos.DET, Role.LINK))
_BACK = np.arange(MAX_TOKENS)[:, None]


class Spans(NamedTuple):
    """Indexed by span, in the order of their last tokens."""

    identity: Ints
    """A hash that the mentions of one phrase share."""
    first: Ints
    last: Ints
    sound: Bools
    """Whether it can stand for its phrase. Others, such as a mistagged one, only mention it."""


class Grammar(NamedTuple):
    """Indexed by token, with the edge of the text at -1."""

    opens: Bools
    """Whether a span can start here."""
    closes: Bools
    carries: Bools
    """Whether a span can go on from here to the next token."""
    joins: Bools
    """Whether this word and the next are in one noun phrase, with no loose link between them."""
    link: Bools

    def breaks(self) -> Ints:
        """A count that is the same for two tokens if all between them are joined."""
        count: Ints = (~self.joins).cumsum() + self.joins
        return count


def grammar_of(tokens: Tokens, words: Words) -> Grammar:
    kind, head_first = words.kind, tokens.language in HEAD_FIRST
    noun, modifier, link = _NOUNS[kind], _MODIFIERS[kind], kind == _LINK
    unbroken = np.ones(len(kind), bool)
    unbroken[tokens.first_token[1:] - 1] = False
    if tokens.language == "de":
        unbroken &= kind != _NOUN  # its compounds are one word, so the next noun is another phrase
    joins = modifier & unbroken
    joins[:-1] &= modifier[1:]

    if head_first:
        bare = np.isin(words.identity, identities(["de", "d'", "d’"], tokens.language))
        compound = (bare[1:-1] & (kind[:-2] == _NOUN) & (kind[2:] == _NOUN)).nonzero()[0]
        joins[compound] = joins[compound + 1] = True  # chemin de fer is one noun, like railway
        link[1:] |= link[:-1] & (kind[1:] == _DET)  # droits de L'homme
    else:
        link[1:] &= noun[:-1]
    # A word that is a noun elsewhere in the text may be mistagged here.
    is_noun = np.zeros(len(tokens.terms), bool)
    is_noun[tokens.term[noun[:-1]]] = True
    doubtful = _MISTAKABLE[kind]
    doubtful[:-1] &= is_noun.take(tokens.term)
    opens = modifier | doubtful
    closes = opens if head_first else _HEADS[kind] | doubtful
    return Grammar(opens, closes, (opens | link) & unbroken, joins, link)


def spans_of(tokens: Tokens, words: Words, grammar: Grammar) -> Spans:
    """The work is on a grid: a column for each closing token, and a row for each step back."""
    ends = grammar.closes.nonzero()[0]
    room = 1 + (MAX_SPANS - len(ends)) // (int(np.count_nonzero(grammar.joins)) + 1)
    longest = max(1, min(MAX_TOKENS, room, MAX_GRID // (len(ends) + 1)))
    token = np.maximum(ends - _BACK[:longest], -1)
    kind = words.kind[token]
    reached = grammar.carries[token]
    reached[0] = True
    found = np.logical_and.accumulate(reached) & grammar.opens[token]
    found[0] &= ~_DEPENDENTS[kind[0]]

    headed = _NOUNS[kind] | _NOUNS[kind[0]] if tokens.language in HEAD_FIRST else _HEADS[kind[0]]
    sound = np.logical_and.accumulate(kind != _VERB) & headed
    sound[0] &= _NOUNS[kind[0]]  # a gerund alone is mostly a verb
    identity = (words.identity[token] * PLACE_VALUES[:longest, None]).cumsum(0)
    column, row = found.T.nonzero()
    cell = row * len(ends) + column
    return Spans(identity.take(cell), token.take(cell), ends[column], sound.take(cell))
