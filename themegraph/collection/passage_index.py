"""A PassageIndex: where a collection's passages are, and what each of them means."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, runs
from themegraph.collection.catalog import Catalog
from themegraph.collection.passages import PASSAGE, PassageRecords
from themegraph.errors import ThemegraphError
from themegraph.meaning.encoder import SentenceEncoder, Vectors

DOCUMENTS_A_SUM = 2000  # so that few vectors are held as floats at once

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class PassageIndex:
    """Arrays are indexed by passage, in order of document and position.

    Every document of the catalog has at least one. Until a worker has cut and encoded a document,
    its segments stand in for its passages, and their vectors are all zeros.
    """

    catalog: Catalog
    encoder: SentenceEncoder | None
    """What made the vectors. It is None if the collection goes by words alone."""
    ready: Bools
    """By document: whether it has its own passages, with any vectors that they need."""
    document: Ints
    records: PassageRecords
    """Each one's `start`, `end` and `segment`, and once it is ready its `words` and fingerprint."""
    vectors: Vectors
    """It has no columns while no passage has a vector."""

    @classmethod
    def of_segments(cls, catalog: Catalog, encoder: SentenceEncoder | None) -> Self:
        """Make the index in which no document is ready."""
        document = catalog.segment_document
        records = np.zeros(len(document), PASSAGE)
        records["start"], records["end"] = catalog.segment_spans.T
        records["segment"] = np.arange(len(document)) - document.searchsorted(document)
        no_vectors = np.zeros((len(document), 0), np.int8)
        return cls(catalog, encoder, np.zeros(len(catalog), bool), document, records, no_vectors)

    def with_stored(self, stored: Mapping[int, tuple[bytes, bytes]]) -> "PassageIndex":
        """Make some documents ready, given the packed passages and vectors of each by number."""
        if not stored:
            return self
        records = np.frombuffer(b"".join(own for own, _ in stored.values()), PASSAGE)
        vectors = np.frombuffer(b"".join(own for _, own in stored.values()), np.int8)
        sizes = np.array([len(own) // PASSAGE.itemsize for own, _ in stored.values()])
        document = np.repeat(np.array(list(stored)), sizes)
        return self._replaced(document, records, vectors.reshape(len(records), -1))

    def with_unchanged(self, earlier: "PassageIndex") -> "PassageIndex":
        """Take over the ready documents of an earlier index that have not changed since.

        Those are the ones whose very entry both catalogs hold. A digest would not tell, since a
        document that is analysed again keeps its own.
        """
        if earlier.encoder is not self.encoder or not earlier.ready.any():
            return self
        now = {id(entry): at for at, entry in enumerate(self.catalog.entries)}
        number = np.array([now.get(id(entry), -1) for entry in earlier.catalog.entries])
        kept = (earlier.ready & (number >= 0))[earlier.document]
        document = number[earlier.document[kept]]
        return self._replaced(document, earlier.records[kept], earlier.vectors[kept])

    def __len__(self) -> int:
        return len(self.document)

    @cached_property
    def first(self) -> Ints:
        """By document, and one more: the number of its first passage."""
        return self.document.searchsorted(np.arange(len(self.catalog) + 1))

    @cached_property
    def scale(self) -> Floats:
        """What makes each vector's length 1. It is 0 where there is none, or no prose to encode."""
        squares = np.einsum("ij,ij->i", self.vectors, self.vectors, dtype=np.int32)
        has_meaning = (squares > 0) & (self.records["words"] > 0)
        scale: Floats = has_meaning / np.sqrt(squares.clip(1), dtype=np.float32)
        return scale

    def unit_vectors(self, passages: Ints | slice) -> Floats:
        """Return these passages' vectors with length 1, or all zeros where there is none."""
        return self.vectors[passages] * self.scale[passages, None]

    def products(self, vector: Floats) -> Floats:
        """Return the product of each passage's unit vector with this one."""
        products: Floats = np.einsum("ij,j->i", self.vectors, vector.astype(np.float32))
        return products * self.scale

    def vector_of(self, text: str) -> Floats | None:
        """Return a text's unit vector, or None if there is nothing to compare it with."""
        if not (text and self.encoder and self.vectors.size and self._has_model):
            return None
        vector = self.encoder.encode([text])[0].astype(np.float32)
        return np.asarray(vector / np.linalg.norm(vector))

    def document_products(self, products: Floats) -> Floats:
        """Turn the passages' products with a vector into those of the documents' directions."""
        sums = np.bincount(self.document, products, len(self.catalog))
        return np.asarray(sums / np.diff(self.first) * self.document_scale)

    @cached_property
    def document_scale(self) -> Floats:
        """What makes the length of each document's vector 1. It is 0 for one that has none."""
        lengths = (self.scale[self.first[:-1]] > 0).astype(np.float32)
        several = np.flatnonzero(np.diff(self.first) > 1)
        for at in range(0, len(several), DOCUMENTS_A_SUM):
            some = several[at : at + DOCUMENTS_A_SUM]
            lengths[some] = np.linalg.norm(self.document_vectors(some), axis=1)
        return np.asarray((lengths > 0) / lengths.clip(1e-6))

    def document_directions(self, documents: Ints) -> Floats:
        """Return these documents' vectors with length 1, or all zeros where there is none."""
        return self.document_vectors(documents) * self.document_scale[documents, None]

    def document_vectors(self, documents: Ints) -> Floats:
        """Return, for each of these documents, the mean of its passages' unit vectors."""
        means = np.empty((len(documents), self.vectors.shape[1]), np.float32)
        for at in range(0, len(documents), DOCUMENTS_A_SUM):
            some = documents[at : at + DOCUMENTS_A_SUM]
            sizes = self.first[some + 1] - self.first[some]
            passages = runs(self.first[some], sizes)
            shares = self.scale[passages] / np.repeat(sizes, sizes).astype(np.float32)
            rows = (shares, np.arange(len(passages)), np.append(0, sizes.cumsum()))
            means[at : at + len(some)] = sparse.csr_array(rows) @ self.vectors[passages]
        return means

    @cached_property
    def _has_model(self) -> bool:
        """The API may be on another machine than the workers. It tries to fetch the model once."""
        try:
            return bool(self.encoder and self.encoder.fetch())
        except ThemegraphError as error:
            logger.warning("Search goes by words alone. %s", error)
            return False

    def _replaced(self, given: Ints, records: PassageRecords, vectors: Vectors) -> "PassageIndex":
        """The index in which these passages, whose documents are `given`, replace the old ones."""
        replaced = np.bincount(given, minlength=len(self.catalog)) > 0
        kept = np.flatnonzero(~replaced[self.document])
        document = np.concatenate([self.document[kept], given])
        order = document.argsort(kind="stable")
        place_of_kept, place_of_given = np.split(order.argsort(), [len(kept)])
        merged = np.zeros((len(document), vectors.shape[1]), np.int8)
        merged[place_of_kept, : self.vectors.shape[1]] = self.vectors[kept]
        merged[place_of_given] = vectors
        records = np.concatenate([self.records[kept], records])[order]
        ready = self.ready | replaced
        return PassageIndex(self.catalog, self.encoder, ready, document[order], records, merged)
