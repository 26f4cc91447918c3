"""The documents nearest to one, by the cosine of their meanings and that of their words.

What is near a document's nearest few is likely to be on its subject too, so that counts for it. A
document that is somewhat like everything says little by being like this one, so it loses.
"""

import numpy as np

from themegraph.arrays import Bools, Floats, Ints
from themegraph.collection.citations import quote
from themegraph.collection.ranking.neighbours import POOL, best_first
from themegraph.collection.ranking.stem_index import StemIndex
from themegraph.collection.selection import Selection
from themegraph.language.terms import stems_of
from themegraph.model.http import Page, Paging
from themegraph.model.paging import ranked_page
from themegraph.model.questions.search import SimilarDocument

WORD_SHARE = 1 / 3  # of a likeness; more of it lost precision on short texts
NEAREST_FEW = 8
SAMPLE = 100  # documents, which show how like just any document another is
USUAL_SHARE = 0.8  # of that, which a score loses
LEAST_SHARE = 0.1  # of its likeness, which a document keeps whatever it loses
RELATED_COSINE = 0.3  # a document that shares no word must be this near in meaning to be listed
SHARED_TERMS = 8


def similar(selection: Selection, number: int, paging: Paging) -> Page[SimilarDocument]:
    """List the chosen documents that are most like one, and say what each shares with it."""
    index = selection.contents.stems
    nearest, scores = nearest_documents(index, number, selection.chosen)
    page, cursor = ranked_page(list(zip(nearest.tolist(), scores.tolist(), strict=True)), paging)
    documents, names = selection.read(other for other, _ in page), _stem_names(index, number)
    items = []
    for other, score in page:
        if document := documents.get(other):
            shared = [names[stem] for stem in _shared_stems(index, number, other) if stem in names]
            terms = list(dict.fromkeys(shared))[:SHARED_TERMS]
            stems = stems_of(" ".join(terms).lower(), document.analysis.language)
            items.append(
                SimilarDocument(
                    document_id=selection.catalog.ids[other],
                    title=document.analysis.title,
                    score=score,
                    shared_terms=terms,
                    passage=quote(document, stems, words=1),
                )
            )
    return Page(items=items, next=cursor)


def nearest_documents(index: StemIndex, number: int, chosen: Bools) -> tuple[Ints, Floats]:
    """Return up to POOL of the chosen documents, the most like this one first, with scores."""
    passages, words = index.passages, index.document_words
    scale = passages.document_scale
    vector = passages.document_directions(np.array([number]))[0]
    by_words = words @ words[[number]].toarray()[0]
    by_meaning = passages.document_products(passages.products(vector))
    direct = _likeness(by_words, by_meaning, scale * scale[number] > 0).round(6)
    is_related = chosen & ((by_words > 0) | (by_meaning >= RELATED_COSINE))
    is_related[number] = False
    pool = best_first(direct, np.flatnonzero(is_related), POOL)
    if len(pool) <= NEAREST_FEW:  # then the nearest few are just all that there are
        return pool, direct[pool]

    to_the_few = _between(index, pool, pool[:NEAREST_FEW])
    np.fill_diagonal(to_the_few, direct[pool])  # the document asked about stands in for itself
    near = (direct[pool] + to_the_few.mean(axis=1)) / 2
    sample = np.unique(np.linspace(0, len(chosen) - 1, SAMPLE).astype(np.intp))
    is_other = pool[:, None] != sample
    usual = _between(index, pool, sample).mean(axis=1, where=is_other)
    scores = (near - USUAL_SHARE * usual).clip(LEAST_SHARE * near).round(6)
    order = np.lexsort((pool, -scores))
    return pool[order], scores[order]


def _between(index: StemIndex, rows: Ints, columns: Ints) -> Floats:
    """The likeness of each of some documents to each of some others."""
    passages, words = index.passages, index.document_words
    one, other = (passages.document_directions(own) for own in (rows, columns))
    by_words = (words[rows] @ words[columns].T).toarray()
    have_vectors = np.outer(one.any(axis=1), other.any(axis=1))
    return _likeness(by_words, np.einsum("ij,kj->ik", one, other), have_vectors)


def _likeness(by_words: Floats, by_meaning: Floats, have_vectors: Bools) -> Floats:
    """From 0 to 1. Where a vector is missing, the root of the words' cosine is a fair guess."""
    by_meaning = np.where(have_vectors, by_meaning, np.sqrt(by_words))
    return np.asarray(WORD_SHARE * by_words + (1 - WORD_SHARE) * by_meaning, float).clip(0, 1)


def _shared_stems(index: StemIndex, one: int, other: int) -> list[int]:
    """The stems that add most to two documents' likeness come first."""
    words = index.document_words
    ours, theirs = (slice(*words.indptr[at : at + 2]) for at in (one, other))
    stems, here, there = np.intersect1d(words.indices[ours], words.indices[theirs], True, True)
    products = (words.data[ours][here] * words.data[theirs][there]).round(6)
    return list(stems[np.argsort(-products, kind="stable")].tolist())


def _stem_names(index: StemIndex, number: int) -> dict[int, str]:
    """For each of a document's stems, the first of its words that has it."""
    corpus, vocabulary = index.corpus, index.corpus.vocabulary
    stem, _, position = index.stems_in(np.arange(*index.passages.first[number : number + 2]))
    stems, first = np.unique(stem, return_index=True)
    words = vocabulary.word_of_spelling[corpus.spelling[position[first]]].tolist()
    return dict(zip(stems.tolist(), map(vocabulary.name, words), strict=True))
