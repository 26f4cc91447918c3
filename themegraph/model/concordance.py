"""A Concordance: where a document's sentences and words are, kept so nothing is parsed twice."""

import zlib
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import msgpack
import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.errors import ConflictError

PACKING_VERSION = 1


class Standing(IntEnum):
    """Whether a sentence can be quoted, from best to worst."""

    ALONE = 0
    LEANING = 1  # only after the sentence before it: "However, this ..."
    FRAGMENT = 2  # or a caption, a credit or a reference
    NEVER = 3  # a heading, or nothing but punctuation


class SummaryScores(NamedTuple):
    """What the summariser's models found: the columns of these names in a Concordance."""

    sentence_score: Floats
    sentence_standing: Ints
    salience: Floats


@dataclass(frozen=True)
class Concordance:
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
        """A version byte, then a zlib-compressed MessagePack map of little-endian columns."""
        columns: dict[str, object] = {"terms": self.terms}
        for name, stored in STORED_TYPES.items():
            values = getattr(self, name)
            values = np.diff(values, prepend=0) if name in _ASCENDING else values
            columns[name] = values.astype(stored).tobytes()
        return bytes([PACKING_VERSION]) + zlib.compress(msgpack.packb(columns), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        if packed[0] < PACKING_VERSION:
            raise ConflictError(
                "older_store",
                "An older themegraph wrote this document. `themegraph up` upgrades the store.",
            )
        if packed[0] > PACKING_VERSION:
            raise ConflictError(
                "newer_store", "A newer themegraph wrote this document. Upgrade themegraph."
            )
        columns = msgpack.unpackb(zlib.decompress(packed[1:]))
        for name, stored in STORED_TYPES.items():
            values = np.frombuffer(columns[name], stored)
            columns[name] = values.cumsum() if name in _ASCENDING else values
        return cls(**columns)


_ASCENDING = ("sentence_start", "sentence_end", "start", "end")  # their steps compress far better
STORED_TYPES = {
    "themerank": "<f8",
    "salience": "<f2",
    "sentence_score": "<f4",
    "sentence_standing": "i1",
    **dict.fromkeys([*_ASCENDING, "sentence_words", "word"], "<i4"),
}
