"""A Selection: the documents of one collection that a question is about."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools
from themegraph.collection.catalog import Catalog
from themegraph.collection.corpus import Corpus, Mentions
from themegraph.collection.passage_index import PassageIndex
from themegraph.collection.ranking.identifiers import TextsWith
from themegraph.collection.ranking.stem_index import StemIndex, StemTable
from themegraph.collection.term_table import TermTable
from themegraph.errors import NotFoundError
from themegraph.model.analysis import Analysis
from themegraph.model.concordance import Concordance
from themegraph.model.document import Structure
from themegraph.model.questions.narrowing import Narrowing
from themegraph.runtime.memory import give_back_memory


class AnalysedDocument(NamedTuple):
    """All that it takes to quote a document."""

    analysis: Analysis
    structure: Structure
    concordance: Concordance


class Contents:
    """A collection at one moment. What takes time to load or to work out is done once, if asked."""

    def __init__(
        self,
        catalog: Catalog,
        load_corpus: Callable[[], Corpus],
        read: Callable[[Iterable[str]], dict[str, AnalysedDocument]],
        load_passages: Callable[[], PassageIndex],
        texts_with: TextsWith,
    ) -> None:
        """`read` and `texts_with` leave out documents that were replaced or deleted since."""
        self.catalog, self.read, self.texts_with = catalog, read, texts_with
        self._load_corpus, self._load_passages = load_corpus, load_passages
        self._corpus: Corpus | None = None
        self._terms: TermTable | None = None
        self._stems: StemIndex | None = None
        self._lock, self._stems_lock = threading.RLock(), threading.Lock()

    @property
    def corpus(self) -> Corpus:
        """Every word of the collection."""
        if self._corpus is None:
            with self._lock:
                self._corpus = self._corpus or self._load_corpus()
        return self._corpus

    @property
    def terms(self) -> TermTable:
        """The terms that the collection offers by itself."""
        with self._lock:
            if self._terms is None:
                self._terms = TermTable(self.corpus)
                give_back_memory()  # Making it takes several times what it keeps.
            return self._terms

    @property
    def passages(self) -> PassageIndex:
        """Every passage, with its vector if it has one by now.

        While workers are encoding, each read may give a fuller index, so a question reads it once.
        """
        return self._load_passages()

    @property
    def stems(self) -> StemIndex:
        """The stems of the passages as they are by now. A question reads this once, too."""
        corpus = self.corpus
        with self._stems_lock:
            passages, before = self.passages, self._stems
            if before and before.passages is passages:
                return before
            table = before.table if before else StemTable(corpus, self.catalog)
            self._stems = StemIndex(corpus, table, passages)
            return self._stems


@dataclass(frozen=True, eq=False)
class Selection:
    """Questions are functions from one of these, and the question's fields, to an answer."""

    contents: Contents
    chosen: Bools
    """By document of the catalog."""

    @property
    def catalog(self) -> Catalog:
        """The catalog of the whole collection."""
        return self.contents.catalog

    @property
    def corpus(self) -> Corpus:
        """The corpus of the whole collection."""
        return self.contents.corpus

    @property
    def terms(self) -> TermTable:
        """The terms of the whole collection."""
        return self.contents.terms

    @property
    def size(self) -> int:
        """How many documents are chosen."""
        return int(np.count_nonzero(self.chosen))

    def find(self, term: str) -> Mentions:
        """Find a term's mentions in the chosen documents."""
        return self.corpus.find(term).among(self.chosen)

    def find_anywhere(self, term: str) -> Mentions:
        """Find a term's mentions in the whole collection, and refuse a term that has none."""
        mentions = self.corpus.find(term)
        if not len(mentions):
            raise NotFoundError(
                "term_not_found", f"No document here mentions {term!r}. Try a search for it."
            )
        return mentions

    def read(self, documents: Iterable[int]) -> dict[int, AnalysedDocument]:
        """Fetch documents by number. One that has just been replaced or deleted is missing."""
        catalog = self.catalog
        found = self.contents.read({catalog.ids[number] for number in documents})
        return {catalog.number_of[document_id]: own for document_id, own in found.items()}


def narrow(contents: Contents, narrowing: Narrowing) -> Selection:
    """Select the documents that a narrowing lets in."""
    return Selection(contents, contents.catalog.narrowed(narrowing))
