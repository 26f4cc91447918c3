"""A summary within a budget, from the Concordance alone, so another length parses nothing."""

from collections.abc import Sequence
from functools import partial
from math import ceil, inf

import numpy as np

from themegraph.arrays import Ints
from themegraph.model.analysis import Passage, SummarySentence
from themegraph.model.concordance import Concordance, Quotability
from themegraph.model.document import Structure
from themegraph.model.locations import location_of, speaker_at
from themegraph.model.options import DEFAULT_SUMMARY_WORDS, Options
from themegraph.summaries.coverage import (
    KEYWORDS,
    Budget,
    Pick,
    SentencePool,
    choose_sentences,
    distinct_mentions,
)

SCORE_DIGITS = 6


def summarize(
    text: str,
    structure: Structure,
    concordance: Concordance,
    segments: Sequence[Passage],
    options: Options,
) -> list[SummarySentence]:
    """Choose whole sentences, in reading order, within `summary_words` and `summary_sentences`.

    The summary is empty when no sentence that can stand alone fits in `summary_words`. With no
    budget given it is never empty: a text of overlong sentences gets its best one.
    """
    by_coverage = partial(_by_coverage, segments)
    choose = by_coverage if options.summarizer == "coverage" else _by_themerank
    words, sentences = options.summary_words, options.summary_sentences
    if words or sentences:
        picks = choose(concordance, Budget(words or inf, sentences or inf))
    else:
        picks = choose(concordance, Budget(DEFAULT_SUMMARY_WORDS, inf))
        picks = picks or choose(concordance, Budget(inf, 1))
    return [
        quote(text, structure, concordance, pick, rank)
        for pick, rank in sorted((pick, rank) for rank, pick in enumerate(picks, 1))
    ]


def quote(
    text: str, structure: Structure, concordance: Concordance, pick: Pick, rank: int
) -> SummarySentence:
    """Return a chosen sentence with its text, its place in the source and its speaker."""
    start = concordance.sentence_start.item(pick.sentence)
    end = concordance.sentence_end.item(pick.sentence)
    return SummarySentence(
        **location_of(structure, start, end),
        text=text[start:end],
        rank=rank,
        score=round(pick.score, SCORE_DIGITS),
        keywords=[concordance.terms[word] for word in pick.keywords],
        speaker=speaker_at(structure, start),
    )


def _by_coverage(
    segments: Sequence[Passage], concordance: Concordance, budget: Budget
) -> list[Pick]:
    pool = SentencePool(
        concordance.sentence_score,
        concordance.sentence_standing,
        concordance.sentence_words,
        *distinct_mentions(concordance.sentence, concordance.word, len(concordance.terms)),
        concordance.salience.astype(float),
        _parts(segments, concordance, budget) if len(segments) > 1 else None,
    )
    # A number of words is a limit, but a number of sentences is a request.
    return choose_sentences(
        pool, budget, Quotability.FRAGMENT if budget.words == inf else Quotability.ALONE
    )


def _parts(segments: Sequence[Passage], concordance: Concordance, budget: Budget) -> Ints:
    """By sentence: its segment, or its run of segments if the summary has too few sentences."""
    starts, ends = np.array([(segment.start, segment.end) for segment in segments]).T
    part = np.arange(len(segments))
    if len(segments) > (parts := ceil(budget.expected_sentences)):
        part = (starts + ends) // 2 * parts // ends[-1]
    by_sentence: Ints = part[starts.searchsorted(concordance.sentence_start, side="right") - 1]
    return by_sentence


def _by_themerank(concordance: Concordance, budget: Budget) -> list[Pick]:
    """The ThemeRank paper's summary: a sentence scores the sum of its distinct words' ThemeRank."""
    sentence, word = distinct_mentions(
        concordance.sentence, concordance.word, len(concordance.terms)
    )
    themerank, length = concordance.themerank, concordance.sentence_words.tolist()
    score = np.bincount(sentence, themerank[word], len(length)).round(SCORE_DIGITS)
    order = np.argsort(-score, kind="stable")
    picks: list[Pick] = []
    room = budget.words
    for best in order[concordance.sentence_standing[order] != Quotability.NEVER].tolist():
        if length[best] <= room and len(picks) < budget.sentences:
            words = word[slice(*sentence.searchsorted([best, best + 1]))]
            words = words[np.argsort(-themerank[words], kind="stable")[:KEYWORDS]]
            picks.append(Pick(best, float(score[best]), words[themerank[words] > 0].tolist()))
            room -= length[best]
    return picks
