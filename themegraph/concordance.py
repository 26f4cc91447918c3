"""A Concordance: where a document's sentences and words are, kept so nothing is parsed twice."""

import zlib
from dataclasses import dataclass
from typing import Self

import msgpack
import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.errors import ConflictError
from themegraph.language.tokens import Tokens

PACKING_VERSION = 1


@dataclass(frozen=True)
class Concordance:
    # Indexed by word, in order of first appearance.
    terms: list[str]
    themerank: Floats

    # Indexed by sentence.
    sentence_start: Ints
    sentence_end: Ints
    sentence_words: Ints
    sentence_score: Floats
    """How well it would serve in a summary. 0 for headings and all else that is never quoted."""

    # Indexed by useful token.
    word: Ints
    start: Ints
    end: Ints

    @classmethod
    def of(cls, tokens: Tokens, themerank: Floats, sentence_score: Floats) -> Self:
        return cls(
            terms=tokens.terms[: tokens.words],
            themerank=themerank,
            sentence_start=tokens.sentence_start,
            sentence_end=tokens.sentence_end,
            sentence_words=tokens.sentence_words,
            sentence_score=sentence_score,
            word=tokens.term[tokens.useful],
            start=tokens.start[tokens.useful],
            end=tokens.end[tokens.useful],
        )

    @property
    def sentence(self) -> Ints:
        """By useful token."""
        return np.searchsorted(self.sentence_start, self.start, side="right") - 1

    def pack(self) -> bytes:
        """A version byte, then a zlib-compressed MessagePack map of little-endian columns."""
        columns: dict[str, object] = {"terms": self.terms}
        for name in _REAL:
            columns[name] = getattr(self, name).astype("<f8").tobytes()
        for name in _WHOLE:
            values = getattr(self, name)
            values = np.diff(values, prepend=0) if name in _ASCENDING else values
            columns[name] = values.astype("<i4").tobytes()
        return bytes([PACKING_VERSION]) + zlib.compress(msgpack.packb(columns), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        if packed[0] != PACKING_VERSION:
            raise ConflictError(
                "newer_store", "A newer themegraph wrote this document. Upgrade themegraph."
            )
        columns = msgpack.unpackb(zlib.decompress(packed[1:]))
        for name in _REAL:
            columns[name] = np.frombuffer(columns[name], "<f8")
        for name in _WHOLE:
            values = np.frombuffer(columns[name], "<i4")
            columns[name] = np.cumsum(values) if name in _ASCENDING else values
        return cls(**columns)


_REAL = ("themerank", "sentence_score")
_ASCENDING = ("sentence_start", "sentence_end", "start", "end")  # their steps compress far better
_WHOLE = (*_ASCENDING, "sentence_words", "word")
