"""What is kept of one document's passages: where they are, and their vectors."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from themegraph.collection.batching import batched_by
from themegraph.collection.passages import PASSAGE, Cut, PassageRecords, passages_of
from themegraph.collection.selection import AnalysedDocument
from themegraph.collection.topics.material import Encode

FINGERPRINT = PASSAGE["fingerprint"]
CHARACTERS_A_STEP = 4000  # about a twentieth of a second of encoding


class StoredVectors(NamedTuple):
    """The vectors of some passages, laid end to end, and their fingerprints likewise."""

    encoded: bytes
    vectors: bytes

    def by_fingerprint(self) -> dict[int, bytes]:
        """Return each vector under its passage's fingerprint."""
        fingerprints = np.frombuffer(self.encoded, FINGERPRINT).tolist()
        size = len(self.vectors) // max(len(fingerprints), 1)
        return {
            own: self.vectors[at * size : (at + 1) * size] for at, own in enumerate(fingerprints)
        }

    def cover(self, passages: bytes) -> bool:
        """Say whether there is a vector for each of these packed passages."""
        return len(self.encoded) // FINGERPRINT.itemsize == len(passages) // PASSAGE.itemsize

    @classmethod
    def of(cls, passages: PassageRecords, known: dict[int, bytes]) -> "StoredVectors":
        """Keep those of the known vectors that belong to these passages, in their order."""
        found = [own for own in passages["fingerprint"].tolist() if own in known]
        return cls(np.array(found, FINGERPRINT).tobytes(), b"".join(known[own] for own in found))


def cuts_of(document: AnalysedDocument) -> list[Cut]:
    """Cut an analysed document into passages. One that is all code or table is worded by that."""
    starts = [segment.start for segment in document.analysis.segments]
    cuts = passages_of(document.analysis.text, document.concordance, starts)
    return [cut if cut.wording else replace(cut, wording=_asides(document, cut)) for cut in cuts]


def _asides(document: AnalysedDocument, cut: Cut) -> str:
    """Without this, all such passages would have one vector, and so one topic."""
    text, blocks = document.analysis.text, document.structure.blocks
    first = bisect_right(blocks, cut.start, key=attrgetter("end"))
    inside = blocks[first : bisect_left(blocks, cut.end, key=attrgetter("start"))]
    asides = (block for block in inside if block.kind == "aside")
    return " ".join(text[max(one.start, cut.start) : min(one.end, cut.end)] for one in asides)


def records_of(cuts: Sequence[Cut]) -> PassageRecords:
    """Return what is stored of some passages."""
    rows = [(cut.start, cut.end, cut.segment, cut.words, fingerprint(cut.wording)) for cut in cuts]
    return np.array(rows, PASSAGE)


def columns_of(passages: PassageRecords) -> dict[str, Any]:
    """Return each field of some passages under its name, as a TopicSet takes them."""
    return {name: passages[name] for name in PASSAGE.names or ()}


def fingerprint(wording: str) -> int:
    """Hash a text. A passage is known again by this, whatever its document is called by then."""
    digest = hashlib.blake2b(wording.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def add_vectors(
    known: dict[int, bytes], cuts: Sequence[Cut], encode: Encode, go_on: Callable[[], bool]
) -> None:
    """Encode the passages that `known` lacks, in small steps, until `go_on` says to stop."""
    wordings = (cut.wording for cut in cuts)
    missing = [text for text in dict.fromkeys(wordings) if fingerprint(text) not in known]
    for step in batched_by(missing, len, CHARACTERS_A_STEP):
        known.update(
            zip(map(fingerprint, step), map(np.ndarray.tobytes, encode(step)), strict=True)
        )
        if not go_on():
            return
