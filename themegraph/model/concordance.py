"""A Concordance: where a document's sentences and words are, kept so nothing is parsed twice."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

from themegraph.arrays import Floats, Ints
from themegraph.model.packing import Packing


class Quotability(IntEnum):
    """Whether a sentence can be quoted, from best to worst."""

    ALONE = 0
    AFTER_PREVIOUS = 1  # only after the sentence before it: "However, this ..."
    FRAGMENT = 2  # or a caption, a credit or a reference
    NEVER = 3  # a heading, or nothing but punctuation


class SummaryScores(NamedTuple):
    """What the summariser's models found: the columns of these names in a Concordance."""

    sentence_score: Floats
    sentence_standing: Ints
    salience: Floats


@dataclass(frozen=True)
class Concordance:
    """A document's sentences and content words, with the scores that summaries need."""

    # Indexed by word, in order of first appearance.
    terms: list[str]
    themerank: Floats
    salience: Floats
    """The chance that a person's summary would use it."""

    # Indexed by sentence.
    sentence_start: Ints
    sentence_end: Ints
    sentence_words: Ints
    sentence_score: Floats
    """How well it would serve in a summary: 1 for the best, 0 for what is never quoted."""
    sentence_standing: Ints

    # Indexed by useful token.
    word: Ints
    start: Ints
    end: Ints

    @property
    def sentence(self) -> Ints:
        """By useful token."""
        return self.sentence_start.searchsorted(self.start, side="right") - 1

    def pack(self) -> bytes:
        """Return the bytes that the store keeps."""
        return _PACKING.pack(self)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Read the bytes that `pack` gave."""
        return cls(**_PACKING.unpack(packed))


_ASCENDING = ("sentence_start", "sentence_end", "start", "end")
STORED_TYPES = {
    "themerank": "<f8",
    "salience": "<f2",
    "sentence_score": "<f4",
    "sentence_standing": "i1",
    **dict.fromkeys([*_ASCENDING, "sentence_words", "word"], "<i4"),
}
_PACKING = Packing(version=1, lists=["terms"], arrays=STORED_TYPES, ascending=_ASCENDING)
