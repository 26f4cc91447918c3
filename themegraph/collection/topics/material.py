"""What topics are found from, in an order that depends on nothing but the texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from themegraph.arrays import Bools, Ints, place_in_group
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.matrices import NO_TOPIC, grouping, renumbered
from themegraph.language.parsing import parse_phrase
from themegraph.language.terms import stems_of

Encode = Callable[[Sequence[str]], Ints]
"""From texts to their vectors, by the encoder that made the passages'."""
A = TypeVar("A", bound=NDArray[Any])
_OFFSET_BITS = 32


class PassageTable(NamedTuple):
    """A collection's passages, in order of document and position."""

    document: Ints
    """The number of its document in the corpus."""
    start: Ints
    """Its offset in the document's text. It runs up to the next passage."""
    vectors: Ints | None
    """A row for each passage, or None to go by words alone."""


@dataclass(frozen=True)
class Material:
    """Arrays and rows are indexed by passage, with the documents sorted by a hash of each."""

    table: TermTable
    given: Ints
    """Its place in the PassageTable."""
    given_document: Ints
    document: Ints
    mentions: sparse.csr_array
    """By term: how often."""
    stems: sparse.csr_array
    """By stem: how often."""
    stem_names: NDArray[np.object_]
    """By stem, in alphabetical order."""
    holder: Ints
    """By sentence of the corpus: the passage that it starts in."""
    vectors: Ints | None
    original: Ints
    """The first passage that says just the same. Copies would be each other's only neighbours."""

    @classmethod
    def of(cls, table: TermTable, passages: PassageTable) -> Self:
        """Gather each passage's terms from the sentences that start in it."""
        corpus = table.corpus
        opening = (passages.document.astype(np.int64) << _OFFSET_BITS) + passages.start
        sentence = (
            corpus.sentence_document.astype(np.int64) << _OFFSET_BITS
        ) + corpus.sentence_start
        holder = opening.searchsorted(sentence, side="right") - 1
        mentions = grouping(holder, count=len(opening)) @ table.by_sentence

        mark = _hashes(mentions.astype(np.int64))
        if passages.vectors is not None:
            mark += _hashes(np.ascontiguousarray(passages.vectors).view(np.uint8))
        document_mark = np.zeros(corpus.documents, np.int64)
        np.add.at(
            document_mark, passages.document, mark * (2 * place_in_group(passages.document) + 1)
        )
        rank = document_mark.argsort(kind="stable").argsort()[passages.document]
        given = rank.argsort(kind="stable")

        mentions = mentions[given]
        mentions.sort_indices()
        _, first, which = np.unique(mark[given], return_index=True, return_inverse=True)
        stem_names, stem_of_term = _stems(table)
        return cls(
            table=table,
            given=given,
            given_document=passages.document[given],
            document=renumbered(rank[given]),
            mentions=mentions,
            stems=mentions @ stem_of_term,
            stem_names=stem_names,
            holder=given.argsort()[holder],
            vectors=None if passages.vectors is None else passages.vectors[given],
            original=first[which],
        )

    def stems_in(self, texts: Sequence[str]) -> sparse.csr_array:
        """Return, by text and stem, 1 where a text from outside the collection has that stem."""
        language, rows = self.table.corpus.language, []
        for text in texts:
            tokens = parse_phrase(text, language)
            words = [*tokens.terms, *map(str.lower, tokens.forms)]
            own = {stem for word in words for stem in stems_of(word, language)}
            rows.append(sparse.csr_array([[name in own for name in self.stem_names]], dtype="f4"))
        return sparse.vstack(rows, format="csr")

    def mentioning(self, terms: Sequence[str]) -> Bools:
        """Tell which passages mention any of these terms."""
        found = np.zeros(len(self.given), bool)
        for term in terms:
            found[self.holder[self.table.corpus.find(term).sentence]] = True
        return found

    def by_passage(self, values: A) -> A:
        """Put a value for each passage back in the order of the PassageTable."""
        restored: A = np.empty_like(values)
        restored[self.given] = values
        return restored

    def by_document(self, topic: Ints) -> Ints:
        """Put a topic for each document back in the order of the corpus."""
        restored = np.full(self.table.corpus.documents, NO_TOPIC)
        restored[self.given_document] = topic[self.document]
        return restored


def _hashes(rows: sparse.csr_array | Ints) -> Ints:
    lots = np.random.default_rng(0).integers(2**62, size=rows.shape[1])
    return np.asarray(rows @ lots if sparse.issparse(rows) else np.einsum("ij,j->i", rows, lots))


def _stems(table: TermTable) -> tuple[NDArray[np.object_], sparse.csr_array]:
    """The stems, and a matrix by term and stem. A phrase has none, since its words count too."""
    words = range(int((table.size == 1).sum()))
    stems = [" ".join(stems_of(table.name(term).lower(), table.corpus.language)) for term in words]
    stem = np.full(len(table), -1)
    names, stem[: len(words)] = np.unique(np.array(stems, object), return_inverse=True)
    return names, sparse.csr_array(grouping(stem).T)
