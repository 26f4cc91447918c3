"""The company that a term keeps: the terms that share its sentences."""

from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints, changes
from themegraph.collection.corpus import Mentions
from themegraph.collection.selection import Selection
from themegraph.collection.subjects import log_likelihood

# One document that keeps repeating a pair is no stronger evidence than this many sentences.
SENTENCES_A_DOCUMENT = 3


class Company(NamedTuple):
    """Indexed by the terms of the table that share a sentence with one term."""

    term: Ints
    sentences: Ints
    documents: Ints
    evidence: Floats
    """G² that they share more than chance would have it. 0 if they share no more."""
    strength: Floats
    """From 0 to 1: the shared sentences, against the geometric mean of the two terms' uses."""


class Associations:
    """Finds any term's company within the chosen documents."""

    def __init__(self, selection: Selection) -> None:
        self._selection, self._table = selection, selection.terms
        self.times: Floats = selection.chosen.astype(np.float32) @ self._table.by_document
        """By term: its mentions in the chosen documents."""
        self._total = float(self.times.sum(dtype=float))

    def company(self, mentions: Mentions) -> Company:
        """Return the company of the term with these mentions, less what is part of it."""
        corpus, table, sentences = self._selection.corpus, self._table, mentions.sentences
        rows = table.by_sentence[sentences]
        document = np.repeat(corpus.sentence_document[sentences], np.diff(rows.indptr))
        pairs = np.sort(rows.indices.astype(np.int64) * corpus.documents + document)
        first = np.flatnonzero(changes(pairs // corpus.documents))
        term = pairs[first] // corpus.documents
        shared = np.diff(first, append=len(pairs))
        documents = np.diff(changes(pairs).cumsum()[first] - 1, append=changes(pairs).sum())

        together = np.minimum(shared, SENTENCES_A_DOCUMENT * documents).astype(float)
        apart = (self.times[term] - shared).clip(0)
        evidence = log_likelihood(together, len(pairs), apart, self._total - len(pairs))
        strength = together / np.sqrt(len(sentences) * self.times[term])
        kept = ~table.overlaps(term, corpus.words_of(mentions) if len(mentions) else [])
        return Company(term[kept], shared[kept], documents[kept], evidence[kept], strength[kept])
