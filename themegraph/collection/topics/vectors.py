"""Segments as vectors of the stems that they share with other documents."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints

SATURATION = 0.25  # BM25's k1: that a stem occurs says more about a subject than how often
IDF_POWER = 0.3  # full idf favours names, which tie a player to a sport and not to other players
RARE = 1.0  # added to a stem's spread, so that what two documents share by chance counts less
LANDMARKS = 200  # the documents that every segment is compared with
REACH = 12  # segments on either side that may lend a segment their stems
KINSHIP = (0.32, 0.6)  # the correlations at which a neighbour starts to lend, and lends in full
COPY = 0.8  # the cosine above which a segment repeats another
HANDFUL = 12  # among so few documents, what one's segments share with each other counts too
TINY = 1e-9


@dataclass(frozen=True)
class SegmentVectors:
    """Arrays and rows are indexed by segment."""

    document: Ints
    size: Ints
    """The number of its stems."""
    stems: sparse.csr_array
    """Rows of length 1, or empty where it shares no stem."""
    columns: dict[str, int]
    """The column of each of those stems."""
    shared: Floats
    """The length that the row would have if the other stems counted in its scaling."""

    @classmethod
    def of(cls, document: Ints, texts: Iterable[str]) -> "SegmentVectors":
        names, counts = counted(text.split() for text in texts)
        size = counts.sum(axis=1).astype(np.intp)
        spread = np.bincount((grouping(document) @ counts).indices, minlength=counts.shape[1])
        idf = np.log1p((document[-1] + 1) / spread) ** IDF_POWER
        idf *= spread / (spread + RARE)
        counts.data *= idf.astype(np.float32)[counts.indices] / (counts.data + SATURATION)
        whole = _lengths(counts)
        holders = spread if document[-1] >= HANDFUL else np.bincount(counts.indices)
        kept = np.flatnonzero(holders > 1)
        stems, columns = counts[:, kept], {names[stem]: at for at, stem in enumerate(kept.tolist())}
        return cls(document, size, unit_rows(stems), columns, _lengths(stems) / (whole + TINY))

    @property
    def share(self) -> Floats:
        """Its part of its document, so that every document has one vote."""
        return np.asarray(self.size / np.bincount(self.document, self.size)[self.document].clip(1))

    def sample(self, most: int) -> Ints:
        """Segments with a vector, in order. A small share of a document is less often drawn."""
        usable = np.flatnonzero(self.shared)
        lots = np.random.default_rng(0).exponential(size=len(usable))
        return np.sort(usable[np.argsort(lots / self.share[usable], kind="stable")[:most]])

    def copies(self, segments: Ints) -> Bools:
        """Which of these segments all but repeat an earlier one of them."""
        rows, shared = self.stems[segments], self.shared[segments]
        cosine = (rows @ rows.T).toarray() * shared * shared[:, None]
        return np.asarray(np.tril(cosine > COPY, -1).any(axis=1))


def counted(bags: Iterable[Iterable[str]]) -> tuple[list[str], sparse.csr_array]:
    """The distinct strings in order of appearance, and how often each bag holds each."""
    numbers = defaultdict[str, int](count().__next__)
    rows = [np.fromiter(map(numbers.__getitem__, bag), np.int32) for bag in bags]
    ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    entries = (np.ones(ends[-1], np.float32), np.concatenate(rows), ends)
    counts = sparse.csr_array(entries, (len(rows), len(numbers)))
    counts.sum_duplicates()
    return list(numbers), counts


def grouping(group: Ints, weight: Floats | Ints | Bools | None = None) -> sparse.csr_array:
    """The matrix that sums rows by their group. A row whose group is negative is left out."""
    rows = np.flatnonzero(group >= 0).astype(np.int32)
    weights = (np.ones(len(rows)) if weight is None else weight[rows]).astype(np.float32)
    shape = (int(group.max()) + 1, len(group))
    return sparse.csr_array((weights, (group[rows].astype(np.int32), rows)), shape)


def unit_rows(rows: sparse.csr_array) -> sparse.csr_array:
    scaled = rows.data / np.repeat(_lengths(rows), np.diff(rows.indptr))
    return sparse.csr_array((scaled, rows.indices, rows.indptr), rows.shape)


def contexts(vectors: SegmentVectors) -> sparse.csr_array:
    """The matrix that adds to each segment those near it in its document on a like subject.

    A short segment says too little alone, but a document may also change its subject entirely.
    """
    document, size = vectors.document, vectors.size.clip(1)
    profiles = _profiles(vectors)
    least, full = KINSHIP
    context = sparse.eye_array(len(document), format="csr", dtype=np.float32)
    for gap in range(1, min(REACH + 1, np.bincount(document).max())):
        correlation = np.einsum("ij,ij->i", profiles[:-gap], profiles[gap:])
        kinship = ((correlation - least) / (full - least)).clip(0, 1)
        kinship *= document[:-gap] == document[gap:]
        ratio = np.sqrt(size[gap:] / size[:-gap])
        lent = [kinship * ratio, kinship / ratio]
        context += sparse.diags_array(lent, offsets=[gap, -gap], dtype=np.float32)
    return context


def _profiles(vectors: SegmentVectors) -> Floats:
    """How each segment resembles a sample of other documents, as centred rows of length 1.

    Two segments on one subject may have few stems in common, yet resemble the same documents.
    """
    document = vectors.document
    documents = np.unique(document[vectors.shared > 0])
    chosen = np.random.default_rng(0).permutation(documents)[:LANDMARKS]
    landmarks = grouping(document, vectors.share)[chosen] @ vectors.stems
    profiles: Floats = vectors.stems @ landmarks.T.toarray(order="C")
    own = document[:, None] == chosen
    profiles[own] = 0
    profiles /= profiles.sum(axis=0) + TINY
    profiles -= profiles.sum(axis=1, keepdims=True) / (~own).sum(axis=1, keepdims=True).clip(1)
    profiles[own] = 0
    profiles /= np.sqrt(np.einsum("ij,ij->i", profiles, profiles))[:, None] + TINY
    return profiles


def _lengths(rows: sparse.csr_array) -> Floats:
    squares = sparse.csr_array((rows.data**2, rows.indices, rows.indptr), rows.shape)
    return np.asarray(np.sqrt(squares.sum(axis=1)))
