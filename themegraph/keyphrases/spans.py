"""Stretches of tokens that have the form of a noun phrase, nested ones too."""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints
from themegraph.keyphrases.words import Role, Words, any_of, identities
from themegraph.language.lexicon import Pos
from themegraph.language.tokens import Tokens

MAX_TOKENS = 5  # longer phrases are almost never in a gold list
MAX_UNTAGGED_TOKENS = 2  # where verbs pass for nouns, a longer run is mostly a clause
# To bound the memory, a list of millions of nouns gets shorter phrases. Prose never does.
MAX_SPANS = 3_500_000
MAX_GRID = 6_000_000
PLACE_VALUES = np.cumprod(np.full(16, 0x9E3779B97F4A7C15, np.uint64))
"""A span's identity is the sum of its words' identities times these, from its last word back."""

_NOUNS = any_of(Pos.NOUN, Pos.PROPN)
_DEPENDENTS = any_of(Role.LETTER, Role.BLAND)
_HEADS = _NOUNS | _DEPENDENTS | any_of(Pos.GERUND)
_MODIFIERS = _HEADS | any_of(Pos.ADJ, Pos.PARTICIPLE)
_MISTAKABLE = any_of(Pos.VERB, Pos.ADJ)
_NOUN, _VERB, _DET, _LINK = int(Pos.NOUN), int(Pos.VERB), int(Pos.DET), int(Role.LINK)
_STEPS_BACK = np.arange(MAX_TOKENS)[:, None]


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
    """Whether a span can end here."""
    carries: Bools
    """Whether a span can go on from here to the next token."""
    joins: Bools
    """Whether this word and the next are in one noun phrase, with no loose link between them."""
    link: Bools
    """Whether this is a link such as "of", or the article after one."""

    def breaks(self) -> Ints:
        """A count that is the same for two tokens if all between them are joined."""
        count: Ints = (~self.joins).cumsum() + self.joins
        return count


def grammar_of(tokens: Tokens, words: Words) -> Grammar:
    """Return where noun phrases can start, go on and end, by the word order of the language."""
    kind, rules, previous = words.kind, tokens.rules, tokens.text_tokens.previous
    noun, modifier, link = _NOUNS[kind], _MODIFIERS[kind], kind == _LINK

    goes_on = np.ones(len(kind), bool)  # whether the next token may be in the same phrase
    goes_on[tokens.first_token[1:] - 1] = False
    if rules.solid_compounds:
        goes_on &= kind != _NOUN
    joins = modifier & goes_on
    joins[:-1] &= modifier[1:]

    if rules.head_first:
        first_noun = _compounds(tokens, words)
        joins[first_noun] = joins[first_noun + 1] = True
        link[:-1] |= previous(link[:-1]) & (kind[:-1] == _DET)  # droits de L'homme
    else:
        link[:-1] &= previous(noun[:-1])

    doubtful = _perhaps_nouns(tokens, kind, noun)
    opens = modifier | doubtful
    closes = opens if rules.head_first else _HEADS[kind] | doubtful
    return Grammar(opens, closes, (opens | link) & goes_on, joins, link)


def _compounds(tokens: Tokens, words: Words) -> Ints:
    """The first token of each phrase such as "chemin de fer", which is one noun like "railway"."""
    texts, noun = tokens.text_tokens, words.kind[:-1] == _NOUN
    between = (texts.previous(noun) & texts.next(noun)).nonzero()[0]
    spellings = sorted(tokens.rules.compound_links)
    links = identities(spellings, tokens.language, texts.part[between, None])
    first: Ints = between[(links == words.identity[between, None]).any(axis=1)] - 1
    return first


def _perhaps_nouns(tokens: Tokens, kind: Ints, noun: Bools) -> Bools:
    """By token: a verb or an adjective that is a noun elsewhere, and may be mistagged here."""
    ever_a_noun = np.zeros(len(tokens.terms), bool)
    ever_a_noun[tokens.term[noun[:-1]]] = True
    doubtful: Bools = _MISTAKABLE[kind]
    doubtful[:-1] &= ever_a_noun.take(tokens.term)
    return doubtful


def spans_of(tokens: Tokens, words: Words, grammar: Grammar) -> Spans:
    """Return every span that the grammar allows.

    The work is on a grid. It has a column for each token that can close a span, and a row for each
    step back from it. So a cell stands for the span from its own token to the top of its column.
    """
    last = grammar.closes.nonzero()[0]
    rows = _longest_affordable(len(last), grammar)
    if tokens.guessed and not (tokens.rules.conjugations or tokens.rules.word_shapes):
        rows = min(rows, MAX_UNTAGGED_TOKENS)
    token = np.maximum(last - _STEPS_BACK[:rows], -1)
    kind = words.kind[token]

    carries = grammar.carries[token]
    carries[0] = True  # the last token has nowhere to carry on to
    is_span = np.logical_and.accumulate(carries) & grammar.opens[token]
    is_span[0] &= ~_DEPENDENTS[kind[0]]

    sound = _sound(kind, tokens.rules.head_first)
    identity = (words.identity[token] * PLACE_VALUES[:rows, None]).cumsum(axis=0)
    column, row = is_span.T.nonzero()
    cell = row * len(last) + column
    return Spans(identity.take(cell), token.take(cell), last[column], sound.take(cell))


def _longest_affordable(ends: int, grammar: Grammar) -> int:
    """The most tokens that a span may have, within `MAX_SPANS` and `MAX_GRID`."""
    spans_a_row = int(np.count_nonzero(grammar.joins)) + 1
    by_spans = 1 + (MAX_SPANS - ends) // spans_a_row
    by_grid = MAX_GRID // (ends + 1)
    return max(1, min(MAX_TOKENS, by_spans, by_grid))


def _sound(kind: Ints, head_first: bool) -> Bools:
    """By cell of the grid: whether its span has a noun for a head, and no finite verb."""
    last_kind = kind[0]
    headed = _NOUNS[kind] | _NOUNS[last_kind] if head_first else _HEADS[last_kind]
    sound: Bools = np.logical_and.accumulate(kind != _VERB) & headed
    sound[0] &= _NOUNS[last_kind]  # a gerund alone is mostly a verb
    return sound
