"""How far texts stay with each term. They dwell on a subject, and only pass by a turn of speech.

The constants were set by reading what `compare` gives on speeches and on reviews.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from themegraph.arrays import Floats, changes
from themegraph.collection.corpus import Corpus

LONG_DOCUMENT = 25  # sentences; a shorter text has no room to stay with anything
FULL_SENTENCE = 6  # words; "(Applause.)" and "God bless you." recur too
NEARBY = 3  # sentences
# Shares of a term's mentions that another soon follows.
SUBJECT_RETURN = 0.2
USUAL_RETURN = 0.1  # assumed of every term, with the weight of PRIOR_MENTIONS
PRIOR_MENTIONS = 10
USUAL_UNEVENNESS = 1.7  # of a word that is a matter of style
LEAST_PERSISTENCE = 0.1
MOST_LIFT = 0.7  # an everyday word never counts as much as a rare one


class Dwelling(NamedTuple):
    """Indexed by term, from 0 to 1."""

    persistence: Floats
    """Low for a term that comes and goes, such as "consideration"."""
    beyond_chance: Floats
    """High for an everyday word that is a subject all the same: "school", but not "year"."""


def dwelling_on_terms(
    corpus: Corpus, by_sentence: sparse.csr_array, by_document: sparse.csr_array
) -> Dwelling:
    """Measure it from the counts of each term in each sentence and in each document."""
    returns, by_chance = _return_rates(corpus, by_sentence)
    # A whole text's subject is everywhere in it, so only half of chance is held against it.
    in_passages = (returns - by_chance / 2) / SUBJECT_RETURN
    in_documents = _unevenness(by_document) - USUAL_UNEVENNESS
    return Dwelling(
        persistence=np.maximum(in_passages, in_documents).clip(LEAST_PERSISTENCE, 1),
        beyond_chance=MOST_LIFT * ((returns - by_chance) / SUBJECT_RETURN - 0.5).clip(0, 1),
    )


def _unevenness(by_document: sparse.csr_array) -> Floats:
    """1 if the documents that mention a term all do so equally often, and more if a few lead."""
    term, count, terms = by_document.indices, by_document.data, by_document.shape[1]
    documents, times, squares = (np.bincount(term, own, terms) for own in (None, count, count**2))
    return np.asarray(documents * squares / times.clip(1) ** 2)


def _return_rates(corpus: Corpus, by_sentence: sparse.csr_array) -> tuple[Floats, Floats]:
    """By term: the share of its mentions that another soon follows, and the share by chance."""
    sentences = np.bincount(corpus.sentence_document, minlength=corpus.documents)
    in_long_text = np.flatnonzero(sentences[corpus.sentence_document] >= LONG_DOCUMENT)
    by_term = by_sentence[in_long_text].tocsc()
    terms, times = by_term.shape[1], np.diff(by_term.indptr)

    # Indexed by mention, in order of term and then of sentence.
    term, sentence = np.repeat(np.arange(terms), times), in_long_text[by_term.indices]
    document = corpus.sentence_document[sentence]
    is_full = np.diff(corpus.sentence_first)[sentence] >= FULL_SENTENCE
    run = (changes(term) | changes(document)).cumsum()  # one term's mentions in one document
    again = (np.diff(run) == 0) & (np.diff(sentence) <= NEARBY) & is_full[1:] & is_full[:-1]
    others = np.bincount(run)[run] - 1
    by_chance = 1 - (1 - NEARBY / sentences[document]) ** others

    weight = times + PRIOR_MENTIONS
    returns = np.bincount(term[1:], again, terms) + PRIOR_MENTIONS * USUAL_RETURN
    return returns / weight, np.bincount(term, by_chance, terms) / weight
