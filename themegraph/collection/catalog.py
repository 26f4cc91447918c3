"""A Catalog: what is known of each document of a collection without reading its text."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Bools, Ints, changes
from themegraph.collection.facets import FacetIndex, index_facets, matching_documents
from themegraph.collection.periods import Days, days_of, within
from themegraph.model.document import Metadata
from themegraph.model.questions.narrowing import Narrowing


class CatalogEntry(NamedTuple):
    """One document."""

    id: str
    date: str | None
    words: int
    metadata: Metadata
    cuts: list[int]
    """The offset at which each of its segments ends."""
    digest: str = ""
    """Changes when the document is replaced."""
    title: str | None = None


class Catalog:
    """Documents are numbered in the order of their ids, here and in the collection's Corpus."""

    def __init__(self, entries: Iterable[CatalogEntry]) -> None:
        self.entries = sorted(entries, key=lambda entry: entry.id)
        self.ids = [entry.id for entry in self.entries]

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def number_of(self) -> dict[str, int]:
        """Each document's number, by its id."""
        return {document_id: number for number, document_id in enumerate(self.ids)}

    @cached_property
    def words(self) -> Ints:
        """Each document's length."""
        return np.array([entry.words for entry in self.entries], np.intp)

    @cached_property
    def days(self) -> Days:
        """Each document's date."""
        return days_of([entry.date for entry in self.entries])

    @cached_property
    def facets(self) -> dict[str, FacetIndex]:
        """The metadata, by key. `facets.find_facet` looks one up."""
        return index_facets([entry.metadata for entry in self.entries])

    @cached_property
    def segment_document(self) -> Ints:
        """By segment of the whole collection."""
        return np.repeat(np.arange(len(self)), [len(entry.cuts) for entry in self.entries])

    @cached_property
    def segment_spans(self) -> Ints:
        """By segment of the whole collection: its start and its end."""
        ends = np.array([cut for entry in self.entries for cut in entry.cuts], np.intp)
        starts = np.where(changes(self.segment_document), 0, np.roll(ends, 1))
        return np.column_stack([starts, ends])

    def numbers(self, ids: Iterable[str]) -> Ints:
        """Return the numbers of those of these documents that are here."""
        found = map(self.number_of.get, ids)
        return np.array([number for number in found if number is not None], np.intp)

    def narrowed(self, narrowing: Narrowing) -> Bools:
        """Tell which documents a narrowing lets in."""
        chosen = np.ones(len(self), bool)
        if narrowing.since or narrowing.until:
            chosen = within(self.days, narrowing.since, narrowing.until)
        if narrowing.where:
            for documents in matching_documents(self.facets, narrowing.where):
                chosen &= documents
        return chosen
