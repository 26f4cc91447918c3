"""Similar documents: the cosine of their stems' sublinear tf-idf, with two corrections.

What is near a document's nearest few is likely to be on its subject too, so that counts for it. A
document that is somewhat like everything says little by being like this one, so it loses.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from themegraph.arrays import Floats, Ints

MAX_STEMS = 5000  # a profile keeps the most frequent
NEAREST_FEW = 8
LEAST_SHARE = 0.1  # of its plain cosine, which a document keeps whatever the corrections
_ITEM = np.dtype([("stem", "<u4"), ("count", "<u2")])


def stem_code(stem: str) -> int:
    """Return the number by which a profile knows a stem."""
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
class Background:
    """What a sample of a collection's documents is like. The arrays are by stem, with a last
    item for any stem that the sample lacks."""

    sample: int
    stems: Ints
    documents: Ints
    centre: Floats
    """The mean of the documents' vectors."""

    @classmethod
    def of(cls, profiles: Sequence[bytes]) -> Self:
        """Sum up the packed profiles of a sample of documents."""
        items, document = _together(profiles)
        stems, stem, spread = np.unique(items["stem"], return_inverse=True, return_counts=True)
        weight = _unit_vectors(items["count"], spread[stem], len(profiles), document)
        centre = np.bincount(stem, weight, len(stems) + 1) / max(len(profiles), 1)
        return cls(len(profiles), np.append(stems, 2**32), np.append(spread, 0), centre)

    def spread(self, stems: Ints) -> Ints:
        """In how many of the sample's documents each stem occurs."""
        return self.documents[self.places(stems)]

    def places(self, stems: Ints) -> Ints:
        """Return each stem's place in the arrays, which is the last if the sample lacks it."""
        place = np.searchsorted(self.stems, stems)
        return np.where(self.stems[place] == stems, place, -1)

    def weights(self, profile: bytes) -> dict[int, float]:
        """The tf-idf of each of a document's stems, by its code."""
        items = np.frombuffer(profile, _ITEM)
        weights = _tf_idf(items["count"], self.spread(items["stem"]), self.sample)
        return dict(zip(items["stem"].tolist(), weights.tolist(), strict=True))


def similarities(profile: bytes, others: Sequence[bytes], background: Background) -> Floats:
    """From 0 to 1, how like the first document each of the others is."""
    items, document = _together([profile, *others])
    stems, stem, spread_here = np.unique(items["stem"], return_inverse=True, return_counts=True)
    place = background.places(stems)
    spread = np.maximum(background.documents[place], np.minimum(spread_here, 2))
    weight = _unit_vectors(items["count"], spread[stem], background.sample, document)

    def cosines(vector: Floats) -> Floats:
        return np.bincount(document, weight * vector[stem], len(others) + 1)[1:].astype(float)

    def blend(shares: Floats) -> Floats:
        return np.bincount(stem, weight * shares[document], len(stems)).astype(float)

    direct = cosines(blend(np.eye(1, len(others) + 1)[0]))
    nearest = np.argsort(-direct.round(9), kind="stable")[:NEAREST_FEW]
    shares = np.zeros(len(others) + 1)
    shares[nearest + 1] = direct[nearest] / (direct[nearest].sum() + 1e-12)
    near_the_nearest = cosines(blend(shares)) - shares[1:]  # less its likeness to itself
    near_everything = cosines(background.centre[place]) - 1 / max(background.sample, 1)
    corrected = direct + near_the_nearest - near_everything.clip(0)
    scores: Floats = corrected.clip(LEAST_SHARE * direct, None) * (direct > 0)
    return (scores / max(scores.max(initial=0), 1)).round(6)


def _unit_vectors(count: Ints, spread: Ints, documents: int, document: Ints) -> Floats:
    """A stem that one document alone has says nothing of likeness, and would dilute the rest."""
    weight = _tf_idf(count, spread, documents) * (spread > 1)
    unit: Floats = weight / (np.sqrt(np.bincount(document, weight**2))[document] + 1e-12)
    return unit


def _tf_idf(count: Ints, spread: Ints, documents: int) -> Floats:
    idf: Floats = np.log1p(documents / np.maximum(spread, 1))
    return idf + idf * np.log(count, dtype=float)


def _together(profiles: Sequence[bytes]) -> tuple[NDArray[np.void], Ints]:
    """The items of several profiles, and the number of the profile that each is from."""
    sizes = np.array([len(profile) // _ITEM.itemsize for profile in profiles], np.intp)
    return np.frombuffer(b"".join(profiles), _ITEM), np.repeat(np.arange(len(sizes)), sizes)
