"""A StemIndex: how often each passage of a collection has each stem."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, runs
from themegraph.collection.catalog import Catalog
from themegraph.collection.corpus import Corpus
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.topics.matrices import unit_rows
from themegraph.language.mentions import TermWord, spelt_words
from themegraph.language.terms import stems_of
from themegraph.model.word_index import WordClass

TITLE_WEIGHT = 2  # a word of a title counts as this many in the document's first passage
# A stem that one document alone has dilutes its likeness to others. Without any weight for those,
# two short texts that share one word by chance would be as like as copies.
UNSHARED_WEIGHT = 0.5


class StemTable:
    """Numbers the stems of a collection's words, stop words and code included, and of its titles.

    An acronym that is also a word has its capitals as a second stem, so that "aids" finds AIDS
    too, while AIDS finds nothing else.
    """

    def __init__(self, corpus: Corpus, catalog: Catalog) -> None:
        self._vocabulary = vocabulary = corpus.vocabulary
        self._language = corpus.language
        self.number_of: dict[str, int] = {}
        used = np.flatnonzero(vocabulary.times)
        words, word_of_used = np.unique(vocabulary.word_of_spelling[used], return_inverse=True)
        by_word = [self._numbered(self._all_stems(word)) for word in words.tolist()]
        by_title = self._title_stems(catalog)

        cells = (used.astype(np.int32), word_of_used.astype(np.int32))
        choice = (np.ones(len(used), np.int32), cells)
        word_stems = self._matrix(by_word)
        self.of_spelling = sparse.csr_array(choice, (len(vocabulary), len(words))) @ word_stems
        """By spelling and stem. Most have one stem, and `max_age` has two."""
        self.of_title = self._matrix(by_title)
        """By document and stem."""
        uses = vocabulary.classes[words]
        as_stop_word = uses[:, WordClass.STOP] @ word_stems
        self.is_content: Bools = 2 * as_stop_word <= uses.sum(axis=1) @ word_stems
        """By stem: whether it is mostly no stop word."""

    def __len__(self) -> int:
        return len(self.number_of)

    def asked_for(self, word: TermWord) -> tuple[str, ...]:
        """Return the stems that a word of a query stands for. The collection may lack them."""
        meant = self._vocabulary.meanings(word)
        if not meant:
            return stems_of(word.lemma, self._language)
        stems = self._all_stems(meant[0])
        return stems[:1] if meant[0] % 2 else stems

    def _all_stems(self, word: int) -> tuple[str, ...]:
        name = self._vocabulary.name(word)
        stems = stems_of(self._vocabulary.keys[word // 2], self._language)
        return (name, *stems) if word % 2 else stems

    def _title_stems(self, catalog: Catalog) -> list[list[int]]:
        titles = [own.title.split() if own.title else () for own in catalog.entries]
        stems = {
            chunk: self._numbered([s for word in spelt_words(chunk) for s in self.asked_for(word)])
            for chunk in sorted(set().union(*titles))
        }
        return [[stem for chunk in title for stem in stems[chunk]] for title in titles]

    def _numbered(self, stems: Sequence[str]) -> list[int]:
        return [self.number_of.setdefault(stem, len(self.number_of)) for stem in stems]

    def _matrix(self, rows: list[list[int]]) -> sparse.csr_array:
        stems = np.array([stem for row in rows for stem in row], np.int32)
        first = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return sparse.csr_array((np.ones_like(stems), stems, first), (len(rows), len(self)))


class StemIndex:
    """A word belongs to the passage that it starts in."""

    def __init__(self, corpus: Corpus, table: StemTable, passages: PassageIndex) -> None:
        self.corpus, self.table, self.passages = corpus, table, passages
        self.first_word: Ints = _first_words(corpus, passages)
        """By passage, and one more: the position of its first word in the corpus."""
        opens = np.bincount(passages.first[:-1], minlength=len(passages))
        titles = (TITLE_WEIGHT * table.of_title).tocsr()
        title_rows = titles.indptr[np.append(0, opens.cumsum())]
        shape = (len(passages), len(table))
        in_titles = sparse.csr_array((titles.data, titles.indices, title_rows), shape)
        self.counts = (self._counted(corpus.spelling, self.first_word) + in_titles).tocsc()
        """By passage and stem, and quick to read by stem."""
        self.length: Ints = self.counts @ table.is_content.astype(np.int32)
        """By passage: how many of its stems are no stop words."""
        self.idf: Floats = idf(len(passages), np.diff(self.counts.indptr))
        """By stem."""

    def holding(self, stem: int) -> tuple[Ints, Ints]:
        """Return the passages that have a stem, in order, and how often each has it."""
        own = slice(*self.counts.indptr[stem : stem + 2])
        return self.counts.indices[own], self.counts.data[own]

    def passage_at(self, positions: Ints) -> Ints:
        """Return the passage of each of these positions of the corpus."""
        return self.first_word.searchsorted(positions, side="right") - 1

    def stems_in(self, passages: Ints) -> tuple[Ints, Ints, Ints]:
        """List these passages' stems in reading order.

        Each comes with its passage's place among those given, and its position in the corpus.
        """
        sizes = self.first_word[passages + 1] - self.first_word[passages]
        positions = runs(self.first_word[passages], sizes)
        stems = self.table.of_spelling[self.corpus.spelling[positions]]
        word = np.repeat(np.arange(len(positions)), np.diff(stems.indptr))
        return stems.indices, np.repeat(np.arange(len(passages)), sizes)[word], positions[word]

    @cached_property
    def document_length(self) -> Floats:
        """By document: how many of its stems are no stop words."""
        return np.bincount(self.passages.document, self.length).astype(np.float32)

    @cached_property
    def document_words(self) -> sparse.csr_array:
        """By document and stem: sublinear tf-idf, in rows of length 1."""
        counts, documents = self.counts, len(self.passages.catalog)
        document = self.passages.document.astype(np.int32)[counts.indices]
        columns = (counts.data.astype(np.float32), document, counts.indptr.copy())
        weights = sparse.csc_array(columns, (documents, len(self.table)))
        weights.sum_duplicates()
        spread = np.diff(weights.indptr)
        worth = np.log1p(documents / spread.clip(1)) * self.table.is_content
        worth[spread == 1] *= UNSHARED_WEIGHT
        weights.data = (1 + np.log(weights.data)) * np.repeat(worth.astype(np.float32), spread)
        weights.eliminate_zeros()
        return unit_rows(weights.tocsr())

    def _counted(self, spelling: Ints, first: Ints) -> sparse.csr_array:
        rows = (np.ones(len(spelling), np.int32), spelling, first.astype(np.int32))
        shape = (len(first) - 1, self.table.of_spelling.shape[0])
        return sparse.csr_array(rows, shape) @ self.table.of_spelling


def idf(units: int, holding: Ints | int) -> Floats:
    """Return BM25's weight of what so many of the passages, or of the documents, hold."""
    return np.asarray(np.log((units + 1) / (holding + 0.5)))


def _first_words(corpus: Corpus, passages: PassageIndex) -> Ints:
    """A binary search among its own document's words, for all the passages at once."""
    low, high = corpus.first_word[passages.document], corpus.first_word[passages.document + 1]
    while len(unsettled := np.flatnonzero(low < high)):
        middle = (low[unsettled] + high[unsettled]) // 2
        is_before = corpus.words.start[middle] < passages.records["start"][unsettled]
        low[unsettled[is_before]] = middle[is_before] + 1
        high[unsettled[~is_before]] = middle[~is_before]
    return np.append(low, corpus.first_word[-1])
