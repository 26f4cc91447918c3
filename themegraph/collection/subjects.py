"""Which terms name a subject, and how to list the best without repeating one."""

from collections.abc import Iterator

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.corpus import Mentions
from themegraph.collection.selection import Selection
from themegraph.collection.term_table import TermTable
from themegraph.collection.word_runs import NO_WORD
from themegraph.model.questions.terms import (
    CountedTerm,
)

CHANCE = 3.84  # the G² that chance reaches one time in twenty
SHORTLIST = 300
# A phrase stands in for its word if it has this share of the word's count: "customer service".
STANDS_IN = 0.6


def log_likelihood(count: Floats, total: float, other: Floats, other_total: float) -> Floats:
    """Dunning's G², by term: the evidence that it is commoner here than there, or 0."""
    expected = (count + other) * total / max(total + other_total, 1e-9)
    other_expected = count + other - expected
    with np.errstate(divide="ignore", invalid="ignore"):
        ours = np.where(count > 0, count * np.log(count / expected), 0)
        theirs = np.where(other > 1e-9, other * np.log(other / other_expected), 0)
    return np.where(count > expected * (1 + 1e-6), 2 * (ours + theirs), 0)


def best_terms(table: TermTable, terms: Ints, score: Floats, count: Floats | Ints) -> Iterator[int]:
    """Yield places in `terms`, best first. None of those terms is a part of another."""
    places = np.flatnonzero(score > 0)
    places = places[np.argsort(-score[places].round(6), kind="stable")[:SHORTLIST]].tolist()
    content = {
        place: frozenset(table.parts[terms[place]].tolist()) - {NO_WORD} or frozenset([-place - 2])
        for place in places
    }
    taken: list[frozenset[int]] = []
    for place in places:
        fuller = (
            other
            for other in places
            if content[other] > content[place] and count[other] >= STANDS_IN * count[place]
        )
        place = next(fuller, place)
        words = content[place]
        if not any(words <= other or words >= other for other in taken):
            taken.append(words)
            yield place


def counted_term(selection: Selection, everywhere: Mentions) -> CountedTerm:
    """Name a term, and count those of its mentions that are in the chosen documents."""
    corpus, mentions = selection.corpus, everywhere.among(selection.chosen)
    return CountedTerm(
        term=" ".join(map(corpus.vocabulary.name, corpus.words_of(everywhere))),
        text=corpus.usual_wording(mentions if len(mentions) else everywhere),
        documents=len(mentions.documents),
        mentions=len(mentions),
    )
