"""The terms that set each topic apart, and a label made of them."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Ints
from themegraph.collection.topics.vectors import TINY, SegmentVectors, counted, grouping
from themegraph.language.terms import stems_of

CANDIDATES = 150  # a topic's commonest keyphrases, from which its terms are chosen
TERMS = 12
LABEL_TERMS = 3
SHORTEST_STEM = 4
LONGEST_ENDING = 3
UNTITLED = "Untitled"
DOUBT = 0.02  # added to the share of other documents that use a term
LONE = 0.8  # of a document, taken from each term's users: one document's term is not a topic's


def topic_terms(
    vectors: SegmentVectors, topic: Ints, phrases: Sequence[dict[str, int]]
) -> list[list[str]]:
    """Each topic's best terms: keyphrases of its segments that few other topics use.

    Use is judged by stems. "Year" is seldom a keyphrase, so it would look special where it is one.
    """
    names, mentions = counted(Counter(own).elements() for own in phrases)
    by_part, by_topic = _parts(vectors, topic)
    named = by_part @ mentions
    named.data /= named.data + 1  # a part's further mentions count less and less
    named = by_topic @ named
    votes = by_topic.sum(axis=1)
    held = (by_part @ vectors.stems > 0).astype(np.float32).tocsc()
    terms = []
    for number, vote in enumerate(votes):
        own = named[[number]]
        best = np.lexsort((own.indices, -own.data))[:CANDIDATES]
        candidates = [names[term] for term in own.indices[best]]
        using = by_topic @ _using(held, vectors.columns, candidates)
        inside = using[number] - LONE * using[number].clip(max=1)
        outside = (using.sum(axis=0) - using[number]) / (votes.sum() - vote + TINY)
        contrast = np.log1p(inside / vote / (outside + DOUBT))
        score = own.data[best] * inside * contrast**2
        terms.append([candidates[at] for at in np.argsort(-score, kind="stable")[:TERMS]])
    return terms


def labels_of(terms: Sequence[list[str]]) -> list[str]:
    """A different label for each topic. The earlier topics have the first choice."""
    labels: list[str] = []
    taken: set[frozenset[str]] = set()
    for own in map(_without_overlaps, terms):
        choices = [[*own[: LABEL_TERMS - 1], last] for last in own[LABEL_TERMS - 1 :]] or [own]
        chosen = next((choice for choice in choices if frozenset(choice) not in taken), None)
        label = ", ".join(chosen or choices[0]) or UNTITLED
        labels.append(label if chosen is not None else f"{label} ({len(labels) + 1})")
        taken.add(frozenset(chosen or choices[0]))
    return labels


def _without_overlaps(terms: list[str]) -> list[str]:
    """After "music", "folk music" would tell a reader little."""
    kept: list[str] = []
    said: set[str] = set()
    for term in terms:
        if said.isdisjoint(stems := stems_of(term, "en")):
            kept.append(term)
            said.update(stems)
    return kept if len(kept) > 1 else terms


def _parts(vectors: SegmentVectors, topic: Ints) -> tuple[sparse.csr_array, sparse.csr_array]:
    """A part is what one document has in one topic. These sum segments by part, and parts by topic.

    A part weighs the root of its share of the document.
    """
    topics, members = topic.max() + 1, topic >= 0
    part = topic.copy()
    parts, part[members] = np.unique(
        (vectors.document * topics + topic)[members], return_inverse=True
    )
    by_part = grouping(part)
    return by_part, grouping(parts % topics, np.sqrt(by_part @ vectors.share))


def _using(held: sparse.csc_array, columns: dict[str, int], terms: list[str]) -> Bools:
    """By part and term, whether the part holds all the term's stems."""
    using = np.zeros((held.shape[0], len(terms)), bool, order="F")
    for at, term in enumerate(terms):
        own = [_column(columns, stem) for stem in stems_of(term, "en")]
        holders = [held.indices[slice(*held.indptr[c : c + 2])] for c in own if c is not None]
        if own and len(holders) == len(own):
            using[reduce(np.intersect1d, holders), at] = True
    return using


def _column(columns: dict[str, int], stem: str) -> int | None:
    """The stemmers of other languages cut off endings that the English one leaves."""
    shortened = (stem[: max(len(stem) - cut, SHORTEST_STEM)] for cut in range(LONGEST_ENDING + 1))
    return next((columns[short] for short in shortened if short in columns), None)
