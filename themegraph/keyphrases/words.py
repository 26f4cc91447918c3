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
from themegraph.language.lexicon import Pos, Trait
from themegraph.language.tokens import Tokens

CACHED_WORDS = 100_000
ENDINGS = "ion ing ed al ic ive ous ble ity ment ness nce er or ism ogy ly".split()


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

_SIGNS = {
    Role.LETTER: [*"BCDEFGHJKLMNPQRSTUVWXZ", "St", "St."],
    Role.OPEN: "(（",
    Role.CLOSE: ")）",
    Role.QUOTE: '"“”„«»「」《》',
    Role.COMMA: ",，、",
    Role.PAUSE: ":;：；–—",
    Role.EDGE: [""],
}
_LINKS = {
    "en": "of & 's ’s",
    "es": "de del",
    "fr": "de du des d' d’ &",
    "pt": "de do da dos das",
}
_BLAND = {
    "de": "montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar märz april "
    "mai juni juli august september oktober november dezember million milliarde prozent",
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April "
    "May June July August September October November December hundred thousand million billion "
    "percent today yesterday tomorrow thing stuff lot kind sort way figure Figure Table section "
    "Section subsection paragraph chapter Chapter",
    "es": "lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril mayo "
    "junio julio agosto septiembre octubre noviembre diciembre millón",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche janvier février avril mai juin "
    "juillet août septembre octobre novembre décembre millier million milliard",
    "pt": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo "
    "fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro milhão",
}
_RECORD = np.dtype([("identity", "<u8"), ("rank", "<i4"), ("ending", "<i2"), ("role", "<i2")])
_FORMULA = re.compile(r'[\[({=<>|"\\]|--')
_pack = struct.Struct("<8sihh").pack
_ENDING = {ending: place for place, ending in enumerate(ENDINGS, 1)}
_NOUN, _PARTS = int(Pos.NOUN), len(Pos)
_LAST_ROW = np.array([-1])


@dataclass(frozen=True)
class Words:
    """Every array is indexed by token, and has one item more: the edge of the text, at -1."""

    kind: Ints
    """A `Pos` or a `Role`."""
    identity: Ints
    """A hash that the inflections of a word share."""
    rank: Ints
    """Its place in the language's list of common words, from 1, or 0 if it is not there."""
    ending: Ints
    """Its place in `ENDINGS`, from 1, or 0."""


def words_of(tokens: Tokens) -> Words:
    tagged = _KIND_BY_TRAITS.take((tokens.traits & _TELLING) * _PARTS + tokens.pos)
    lemmatised = tokens.useful
    if tokens.language == "en":
        # Other lemmas hang on the tag ("learning", "learn"), which wavers between mentions.
        lemmatised = (tagged == _NOUN) & ~tokens.has(Trait.CAPITALS)
    row = np.where(lemmatised, tokens.term + len(tokens.forms), tokens.form)
    row, spellings = np.concatenate([row, _LAST_ROW]), [*tokens.forms, *tokens.terms, ""]
    needed = np.zeros(len(spellings), bool)  # about half of them, and the look-ups are the cost
    needed[row] = True
    table = _records(compress(spellings, needed.tobytes()), tokens.language)
    record = table.take((needed.cumsum() - 1)[row])
    kind = record["role"].astype(np.intp)
    kind[:-1] = _KIND_BY_ROLE.take(kind[:-1] * len(KINDS) + tagged)
    return Words(kind, record["identity"].copy(), record["rank"].astype(np.intp), record["ending"])


def identities(spellings: list[str], language: str) -> Ints:
    return _records(spellings, language)["identity"]


def any_of(*kinds: int) -> Bools:
    """A table by kind, true for these."""
    return np.isin(np.arange(len(KINDS)), kinds)


def _records(spellings: Iterable[str], language: str) -> NDArray[np.void]:
    return np.frombuffer(b"".join(map(_lexicon(language).__getitem__, spellings)), _RECORD)


class _Lexicon(dict[str, bytes]):
    """Each spelling's packed record, made on first use. A plain dict is twice as fast as an LRU."""

    def __init__(self, language: str) -> None:
        self._english, self._ranks = language == "en", common_words(language)[0]
        members = {
            **_SIGNS,
            Role.LINK: _LINKS.get(language, "").split(),
            Role.BLAND: _BLAND.get(language, "").split(),
        }
        self._roles = {word: int(role) for role, words in members.items() for word in words}

    def __missing__(self, spelling: str) -> bytes:
        if len(self) >= CACHED_WORDS:
            self.clear()
        word = _singular(spelling, self._ranks) if self._english else spelling.casefold()
        ending = _ENDING.get(word[-4:]) or _ENDING.get(word[-3:]) or _ENDING.get(word[-2:], 0)
        identity = blake2s(word.encode("utf-8", "replace")).digest()
        rank, role = self._ranks.get(word, 0), self._roles.get(spelling, 0)
        if not (rank or role or word.isalpha()) and _FORMULA.search(word):
            role = Role.STOP
        record = self[spelling] = _pack(identity, rank, ending, role)
        return record


_lexicon = cache(_Lexicon)


def _singular(spelling: str, ranks: dict[str, int]) -> str:
    """The tagger takes "Sensor Networks" for a name, and leaves its plural on."""
    word = spelling.lower().replace("’", "'")
    if word[-1:] != "s" or len(word) < 3 or (spelling.isupper() and len(word) <= 5):
        return word  # AIDS
    if spelling[:-1].isupper():
        return word[:-1]  # CPUs
    if len(word) == 3 or word.endswith(("ss", "us", "sis", "his", "ics", "news")):
        return word
    if word.endswith("ies") and word[:-3] + "y" in ranks:
        return word[:-3] + "y"
    hissing = word.endswith(("sses", "ches", "shes", "xes")) and word[:-1] not in ranks
    return word[:-2] if hissing else word[:-1]


def _kinds_by_traits() -> Ints:
    """A token's kind, by its telling traits and its part of speech."""
    traits, pos = np.ogrid[: _TELLING + 1, : len(Pos)]
    title = (traits & _TELLING & ~int(Trait.USEFUL)) == Trait.ABBREVIATION | Trait.CAPITALISED
    useful = (traits & Trait.USEFUL != 0) & ~title
    return np.where((pos <= Pos.ADV) & ~useful, Role.STOP, pos).astype(np.int8)


def _kinds_by_role() -> Ints:
    """A token's kind, by its spelling's role (or 0) and its tagged kind. A role mostly prevails."""
    role, tagged = np.mgrid[: len(KINDS), : len(KINDS)]
    overruled = (role == 0) | (tagged == Pos.OTHER)
    overruled |= (role == Role.BLAND) & (tagged > Pos.PROPN)  # to sort
    overruled |= (role == Role.LINK) & (tagged == Pos.AUX)  # the dog's here
    kinds: Ints = np.where(overruled, tagged, role)
    return kinds


_TELLING = int(Trait.USEFUL | Trait.CAPITALISED | Trait.CAPITALS | Trait.ABBREVIATION)
_KIND_BY_TRAITS = _kinds_by_traits()
_KIND_BY_ROLE = _kinds_by_role()
