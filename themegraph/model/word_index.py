"""A WordIndex: every word of a document in order, so that any term can be counted exactly."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from themegraph.arrays import Ints
from themegraph.model.packing import Packing


class WordClass(IntEnum):
    """What a word does where it stands. The classes that can name a subject come first."""

    NOUN = 0
    NAME = 1
    VERB = 2
    ADJECTIVE = 3
    OTHER = 4  # an adverb, a number, a part of a hyphenated word, or any word of an aside
    STOP = 5


class Case(IntEnum):
    """What a word's capitals say about whether it is an acronym."""

    PLAIN = 0  # aids, Aids
    CAPITALS = 1  # AIDS, U.S., u.s., CPUs
    SHOUTED = 2  # capitals that the place explains: a line in capitals, or a stressed adjective


class Joint(IntEnum):
    """What stands between a word and the next. A phrase runs through all but the first two."""

    SENTENCE_END = 0
    PUNCTUATION = 1
    SPACE = 2
    HYPHEN = 3
    NOTHING = 4  # as in Chinese, or between "do" and "n't"
    APOSTROPHE = 5  # l'eau
    POSSESSIVE = 6  # women's rights
    PLURAL_POSSESSIVE = 7  # workers' rights
    DOT = 8  # St. Louis

    @property
    def written(self) -> str:
        """How the joint is usually typed."""
        return (" ", ", ", " ", "-", "", "'", "'s ", "' ", ". ")[self]


@dataclass(frozen=True)
class WordIndex:
    """The words of a document, stop words, numbers, headings and asides included."""

    # Indexed by entry. An entry is one way in which the document uses a word.
    forms: list[str]
    """As it is written."""
    lemmas: list[str]
    """The key of the word that it is an inflection of."""
    word_class: Ints
    case: Ints

    # Indexed by word, in reading order.
    entry: Ints
    start: Ints
    """Offsets in the document's text."""
    length: Ints
    joint: Ints

    # Indexed by phrase: each noun phrase of several words, and one mention of each keyphrase.
    phrase_first: Ints
    phrase_words: Ints
    phrase_rank: Ints
    """A keyphrase's rank, from 1. Other phrases have 0."""

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return _PACKING.pack(self)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        return cls(**_PACKING.unpack(packed))


_PACKING = Packing(
    version=1,
    lists=("forms", "lemmas"),
    arrays={
        **dict.fromkeys(["word_class", "case", "joint", "phrase_words"], "i1"),
        **dict.fromkeys(["length", "phrase_rank"], "<i2"),
        **dict.fromkeys(["entry", "start", "phrase_first"], "<i4"),
    },
    ascending=("start",),
)
