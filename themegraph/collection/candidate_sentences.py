"""Choosing sentences from many documents: those that say the most, and repeat the least."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from themegraph.arrays import Bools, Floats, Ints, place_in_group
from themegraph.collection.corpus import Mentions
from themegraph.collection.periods import NO_PERIOD
from themegraph.collection.selection import AnalysedDocument, Selection
from themegraph.collection.subjects import log_likelihood
from themegraph.model.concordance import Quotability

NO_TOPIC = -1
USUAL_SENTENCE = 24  # words
SHORT_SENTENCE = 10  # a shorter one seldom says enough, and counts for less
CANDIDATES_A_PERIOD = 300
WIDESPREAD = 0.3  # a term in more than this share of the documents is less and less news
READ_FOR_EACH = 6  # sentences that are looked at closely, for each that is quoted
FORMULA_SHARE = 0.3  # a sentence that this share of the documents has, word for word, is no news
# What is left of a sentence's worth, for each one quoted before it that has the same...
SAME_TERM = 0.15
SAME_PERIOD = 0.3
SAME_TOPIC = 0.4
SAME_DOCUMENT = 0.6
REPEAT = 0.4  # a sentence with less than this share of its worth left unsaid is a repeat


@dataclass(frozen=True)
class CandidateSentences:
    """Indexed by the sentences that may be quoted."""

    sentence: Ints
    document: Ints
    period: Ints
    topic: Ints
    length: Ints
    worth: sparse.csr_array
    """By term too: what saying it is worth."""
    merit: Floats
    """What the sentence's worth is multiplied by."""

    def __getitem__(self, which: Ints | Bools) -> "CandidateSentences":
        return CandidateSentences(**{name: column[which] for name, column in vars(self).items()})


def candidate_sentences(
    selection: Selection, relevance: Floats, topic: Ints, periods: int, asked: Sequence[Mentions]
) -> CandidateSentences:
    """The best sentences of each period, judged by their terms alone."""
    corpus, table = selection.corpus, selection.terms
    sentence = np.flatnonzero(relevance)
    document = corpus.sentence_document[sentence]
    period = _period_of_documents(selection, np.unique(document), periods)[document]
    length = np.diff(corpus.sentence_first)[sentence]
    said = table.by_sentence[sentence]
    said.data[:] = 1

    # A term is worth more if it is common here, and if it marks its period out. What the question
    # itself says is worth nothing.
    kinds, kind = np.unique(period, return_inverse=True)
    grouping = (relevance[sentence], (kind, np.arange(len(kind))))
    counts = sparse.csr_array(grouping, (len(kinds), len(kind))) @ said
    news = np.log((table.spread / (corpus.documents + 2)).clip(WIDESPREAD)) / np.log(WIDESPREAD)
    common = np.log1p(counts.sum(axis=0)) * np.sqrt(table.subjectness) * news
    given = [word for mentions in asked if len(mentions) for word in corpus.words_of(mentions)]
    common[table.within(given)] = 0
    total = table.times.sum()
    worth = np.zeros((len(kinds), len(table)), np.float32)
    for row in range(len(kinds)):
        own = counts[[row]]
        times = table.times[own.indices]
        evidence = log_likelihood(own.data, own.sum(), times - own.data, total - own.sum())
        worth[row, own.indices] = (common[own.indices] * (1 + np.log1p(evidence))) ** 3
    said.data = worth[np.repeat(kind, np.diff(said.indptr)), said.indices]

    merit = relevance[sentence] * (length / SHORT_SENTENCE).clip(max=1)
    merit /= np.maximum(length, USUAL_SENTENCE / 1.5) ** 0.75
    is_formula = table.repeats[sentence] > max(2, FORMULA_SHARE * corpus.documents)
    merit *= ~is_formula | is_formula.all()
    topics, sizes = np.unique(topic[sentence], return_counts=True)
    sizes = np.where(topics == NO_TOPIC, sizes.min(initial=1), sizes)
    merit *= (sizes / sizes.max(initial=1))[topics.searchsorted(topic[sentence])] ** 0.25

    everything = CandidateSentences(
        sentence, document, period, topic[sentence], length, said, merit
    )
    ranked = np.lexsort((-(merit * said.sum(axis=1)).round(6), period))
    best = ranked[place_in_group(period[ranked]) < CANDIDATES_A_PERIOD]
    return everything[np.sort(best[merit[best] > 0])]


def _period_of_documents(selection: Selection, documents: Ints, periods: int) -> Ints:
    """By document of the catalog: which of some runs of dates, of equal size, it is in."""
    days = selection.catalog.days
    dated = documents[days.dated[documents]]
    period = np.full(len(days.dated), NO_PERIOD)
    earlier = np.sort(days.first[dated]).searchsorted(days.first[dated])
    period[dated] = earlier * periods // max(len(dated), 1)
    return period


def quotable(
    selection: Selection, candidates: CandidateSentences, documents: Mapping[int, AnalysedDocument]
) -> tuple[CandidateSentences, Ints]:
    """Those that can stand alone, judged now by their documents' own analyses as well.

    Each comes with its number in its document's Concordance.
    """
    starts = selection.corpus.sentence_start[candidates.sentence].tolist()
    rows = []
    for place, (number, start) in enumerate(zip(candidates.document.tolist(), starts, strict=True)):
        if number in documents:
            own = documents[number].concordance
            at = int(own.sentence_start.searchsorted(start, side="right")) - 1
            if at >= 0 and start < own.sentence_end[at]:
                quality = np.sqrt(own.sentence_score[at])
                rows.append((place, at, own.sentence_words[at], own.sentence_standing[at], quality))
    table = np.array(rows).reshape(-1, 5)
    table = table[table[:, 3] == table[:, 3].min(initial=Quotability.FRAGMENT)]
    place, own_sentence, length = table[:, :3].astype(np.intp).T
    kept = candidates[place]
    return replace(kept, length=length, merit=kept.merit * table[:, 4]), own_sentence


def choose(
    candidates: CandidateSentences, words: int, shortlisting: bool = False
) -> tuple[Ints, Floats]:
    """Greedily, each time the sentence that says the most that is new, and still fits.

    A shortlist should hold stand-ins for sentences that cannot be quoted, so it forgets faster.
    """
    power = 1 / READ_FOR_EACH if shortlisting else 1
    terms, column = np.unique(candidates.worth.indices, return_inverse=True)
    worth = sparse.csr_array(
        (candidates.worth.data, column, candidates.worth.indptr),
        (len(candidates.merit), len(terms)),
    )
    unsaid, merit, whole = np.ones(len(terms)), candidates.merit.copy(), worth.sum(axis=1)
    kinds = (candidates.period, SAME_PERIOD), (candidates.topic, SAME_TOPIC)
    picks: list[int] = []
    scores: list[float] = []
    while True:
        new = worth @ unsaid
        fresh = shortlisting or new >= REPEAT * whole
        gain = merit * (new + 1e-6) * (candidates.length <= words) * fresh
        if not gain.any():
            return np.array(picks, np.intp), np.array(scores)
        pick = int((gain / gain.max()).round(6).argmax())
        picks.append(pick)
        scores.append(gain[pick])
        words -= candidates.length[pick]
        unsaid[worth.indices[worth.indptr[pick] : worth.indptr[pick + 1]]] *= SAME_TERM**power
        for kind, left in (*kinds, (candidates.document, SAME_DOCUMENT)):
            merit[kind == kind[pick]] *= left**power
        merit[pick] = 0
