"""What each token can do in a phrase, and how common its word is in the language at large."""

import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from hashlib import blake2s
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from themegraph.arrays import Bools, Ints
from themegraph.language.frequencies import common_words
from themegraph.language.languages import language_of
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.terms import singular
from themegraph.language.tokens import Tokens

CACHED_WORDS = 100_000  # spellings a language; past this the cache starts afresh
ENDINGS = "ion ing ed al ic ive ous ble ity ment ness nce er or ism ogy ly".split()
"""The endings of English words that the ranker has weights for."""


class Role(IntEnum):
    """Parts that a token plays in or around a phrase. They continue the numbering of `Pos`."""

    STOP = len(Pos)  # a stop word, a title (Dr) or a formula, whatever its part of speech
    LINK = auto()  # quality OF service
    LETTER = auto()  # vitamin D
    BLAND = auto()  # no subject when alone: Black FRIDAY, cross SECTION
    OPEN = auto()
    CLOSE = auto()
    QUOTE = auto()
    COMMA = auto()
    PAUSE = auto()
    EDGE = auto()  # of the sentence


KINDS = [kind.name.lower() for kind in (*Pos, *Role)]
"""The name of each kind. A token's kind is its `Role` if it has one, and else its `Pos`."""

_SIGNS = {
    Role.LETTER: [*"BCDEFGHJKLMNPQRSTUVWXZ", "St", "St."],
    Role.OPEN: "(（",
    Role.CLOSE: ")）",
    Role.QUOTE: '"“”„«»「」《》',
    Role.COMMA: ",，、",
    Role.PAUSE: ":;：；–—",
    Role.EDGE: [""],
}
_NO_ROLE = 0
_FORMULA = re.compile(r'[\[({=<>|"\\]|--')
_ENDING_PLACES = {ending: place for place, ending in enumerate(ENDINGS, 1)}

# A spelling's facts are packed as bytes, so that joining those of a text makes its table.
_FACTS = np.dtype([("identity", "<u8"), ("rank", "<i4"), ("ending", "<i2"), ("role", "<i2")])
_pack_facts = struct.Struct("<8sihh").pack

_LOOKS = Trait.CAPITALISED | Trait.CAPITALS | Trait.ABBREVIATION
_TELLING_TRAITS = int(Trait.USEFUL | Trait.CHATTER | Trait.STOP | _LOOKS)
"""The traits that bear on a token's kind."""


@dataclass(frozen=True)
class Words:
    """Every array is indexed by token, and has one item more: the edge of the text, at -1."""

    kind: Ints
    """A `Pos` or a `Role`."""
    identity: Ints
    """A hash that the inflections of a word share, plus the number of its text in the batch."""
    rank: Ints
    """Its place in the language's list of common words, from 1, or 0 if it is not there."""
    ending: Ints
    """Its place in `ENDINGS`, from 1, or 0."""


def words_of(tokens: Tokens) -> Words:
    """Return each token's kind and identity, and the facts about its word that the ranker reads."""
    tagged_kind = _KIND_BY_TRAITS[tokens.traits & _TELLING_TRAITS, tokens.pos]
    facts = _facts_by_token(tokens, _goes_by_term(tokens))
    kind = facts["role"].astype(np.intp)
    kind[:-1] = _KIND_BY_ROLE[kind[:-1], tagged_kind]
    identity = facts["identity"].copy()
    identity[:-1] += tokens.text_tokens.part.astype(np.uint64)
    return Words(kind, identity, facts["rank"].astype(np.intp), facts["ending"])


def identities(spellings: list[str], language: str, text: int | Ints) -> Ints:
    """Return what `Words.identity` would be for each of these words, in this text of a batch."""
    identity: Ints = _facts(spellings, language)["identity"] + np.asarray(text, np.uint64)
    return identity


def any_of(*kinds: int) -> Bools:
    """Return a table by kind that is true for these. Index it with `Words.kind`."""
    return np.isin(np.arange(len(KINDS)), kinds)


def _goes_by_term(tokens: Tokens) -> Bools:
    """By token: whether its identity comes from its term, and not from its spelling."""
    if not tokens.rules.plurals_in_s:
        return tokens.has(Trait.USEFUL | Trait.CHATTER)
    # Other lemmas hang on the tag ("learning", "learn"), which wavers between mentions.
    common_noun: Bools = (tokens.pos == int(Pos.NOUN)) & ~tokens.has(Trait.CAPITALS | Trait.STOP)
    return common_noun


def _facts_by_token(tokens: Tokens, by_term: Bools) -> NDArray[np.void]:
    """The facts of each token's term or spelling, and then those of the edge of the text."""
    spellings = [*tokens.forms, *tokens.terms, ""]
    spelling = np.empty(len(tokens) + 1, np.intp)
    spelling[:-1] = np.where(by_term, len(tokens.forms) + tokens.term, tokens.form)
    spelling[-1] = len(spellings) - 1

    # About half of the spellings are used, and the look-ups are the cost.
    used = np.zeros(len(spellings), bool)
    used[spelling] = True
    table = _facts(compress(spellings, used.tobytes()), tokens.language)
    row_of_spelling = used.cumsum() - 1
    facts: NDArray[np.void] = table.take(row_of_spelling[spelling])
    return facts


def _facts(spellings: Iterable[str], language: str) -> NDArray[np.void]:
    packed = map(_packed_facts(language).__getitem__, spellings)
    return np.frombuffer(b"".join(packed), _FACTS)


class _PackedFacts(dict[str, bytes]):
    """Each spelling's facts, made on first use. A plain dict is twice as fast as an LRU cache."""

    def __init__(self, language: str) -> None:
        rules = language_of(language)
        self._language, self._ranks = language, common_words(language).ranks
        members = {**_SIGNS, Role.LINK: rules.links, Role.BLAND: rules.bland}
        self._roles = {word: int(role) for role, words in members.items() for word in words}

    def __missing__(self, spelling: str) -> bytes:
        if len(self) >= CACHED_WORDS:
            self.clear()
        word = singular(spelling, self._language)
        identity = blake2s(word.encode("utf-8", "replace")).digest()
        rank = self._ranks.get(word, 0)
        role = self._roles.get(spelling, _NO_ROLE)
        if not (rank or role or word.isalpha()) and _FORMULA.search(word):
            role = Role.STOP
        facts = self[spelling] = _pack_facts(identity, rank, _ending_of(word), role)
        return facts


_packed_facts = cache(_PackedFacts)


def _ending_of(word: str) -> int:
    """The place of its longest ending."""
    place = _ENDING_PLACES.get
    return place(word[-4:]) or place(word[-3:]) or place(word[-2:], 0)


def _kinds_by_traits() -> Ints:
    """A token's kind, by its telling traits (the row) and its part of speech (the column)."""
    traits, pos = np.ogrid[: _TELLING_TRAITS + 1, : len(Pos)]
    looks = traits & int(_LOOKS)
    title = looks == Trait.ABBREVIATION | Trait.CAPITALISED  # Dr
    useful = (traits & (Trait.USEFUL | Trait.CHATTER) != 0) & (traits & Trait.STOP == 0) & ~title
    content = pos <= Pos.ADV
    general_noun = (traits & Trait.CHATTER != 0) & (pos == Pos.NOUN)
    return np.select([content & ~useful, general_noun], [Role.STOP, Role.BLAND], pos).astype(
        np.int8
    )


def _kinds_by_role() -> Ints:
    """A token's kind, by its spelling's role (the row) and its tagged kind (the column)."""
    role, tagged = np.mgrid[: len(KINDS), : len(KINDS)]
    tag_prevails = (role == _NO_ROLE) | (tagged == Pos.OTHER)
    tag_prevails |= (role == Role.BLAND) & (tagged > Pos.PROPN)  # to SORT
    tag_prevails |= (role == Role.LINK) & (tagged == Pos.AUX)  # the dog'S here
    kinds: Ints = np.where(tag_prevails, tagged, role)
    return kinds


_KIND_BY_TRAITS = _kinds_by_traits()
_KIND_BY_ROLE = _kinds_by_role()
