"""Similar documents: the cosine of their stems' sublinear tf-idf, with one round of feedback."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from themegraph.arrays import Floats, Ints

MAX_STEMS = 5000  # a profile keeps the most frequent
FEEDBACK = 5  # what is near a document's nearest few is likely to be on its subject too
_ITEM = np.dtype([("stem", "<u4"), ("count", "<u2")])


def stem_code(stem: str) -> int:
    return zlib.crc32(stem.encode())


def pack_profile(stems: Iterable[str]) -> bytes:
    """How often a document uses each stem."""
    counts = Counter(stems)
    profile = np.empty(len(counts), _ITEM)
    profile["stem"] = list(map(zlib.crc32, map(str.encode, counts)))
    profile["count"] = np.minimum(list(counts.values()), 2**16 - 1)
    if len(profile) > MAX_STEMS:
        profile = profile[np.argsort(~profile["count"], kind="stable")[:MAX_STEMS]]
    return profile.tobytes()


@dataclass(frozen=True)
class Rarity:
    """In how many of a sample of a collection's documents each stem occurs."""

    stems: Ints
    documents: Ints
    sample: int

    @classmethod
    def of(cls, profiles: Sequence[bytes]) -> Self:
        stems, documents = np.unique(_unpack(b"".join(profiles))["stem"], return_counts=True)
        return cls(np.append(stems, 2**32), np.append(documents, 0), len(profiles))

    def spread(self, stems: Ints) -> Ints:
        place = np.searchsorted(self.stems, stems)
        return np.where(self.stems[place] == stems, self.documents[place], 0)

    def weights(self, profile: bytes) -> dict[int, float]:
        """The tf-idf of each of a document's stems, by its code."""
        items = _unpack(profile)
        weights = _tf_idf(items["count"], self.spread(items["stem"]), self.sample)
        return dict(zip(items["stem"].tolist(), weights.tolist(), strict=True))


def similarities(profile: bytes, others: Sequence[bytes], rarity: Rarity) -> Floats:
    """From 0 to 1, how like the first document each of the others is."""
    profiles = [profile, *others]
    items = _unpack(b"".join(profiles))
    document = np.repeat(np.arange(len(profiles)), [len(p) // _ITEM.itemsize for p in profiles])
    stems, stem, spread_here = np.unique(items["stem"], return_inverse=True, return_counts=True)
    spread = np.maximum(rarity.spread(stems), np.minimum(spread_here, 2))[stem]
    # A stem that one document alone has says nothing of likeness, and would only dilute the rest.
    weight = _tf_idf(items["count"], spread, rarity.sample) * (spread > 1)
    weight /= np.sqrt(np.bincount(document, weight**2))[document] + 1e-12

    def cosines(mixture: Floats) -> Floats:
        """Each document against a weighted sum of documents."""
        vector = np.bincount(stem, weight * mixture[document], len(stems))
        return np.bincount(document, weight * vector[stem], len(profiles)).astype(float)

    direct = cosines(np.eye(1, len(profiles))[0])[1:]
    nearest = np.argsort(-direct.round(9), kind="stable")[:FEEDBACK]
    mixture = np.zeros(len(profiles))
    mixture[nearest + 1] = direct[nearest] ** 2 / (np.sum(direct[nearest] ** 2) + 1e-12)
    return ((direct + cosines(mixture)[1:]) / 2 * (direct > 0)).round(6)


def _tf_idf(count: Ints, spread: Ints, documents: int) -> Floats:
    idf: Floats = np.log1p(documents / np.maximum(spread, 1))
    return idf + idf * np.log(count, dtype=float)


def _unpack(profile: bytes) -> NDArray[np.void]:
    return np.frombuffer(profile, _ITEM)
