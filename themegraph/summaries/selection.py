"""A summary within a budget, from the Concordance alone, so another length parses nothing."""

from math import inf

import numpy as np

from themegraph.model.analysis import SummarySentence
from themegraph.model.concordance import Concordance, Standing
from themegraph.model.document import Structure
from themegraph.model.locations import location_of, speaker_at
from themegraph.model.options import DEFAULT_SUMMARY_WORDS, Options
from themegraph.summaries.coverage import KEYWORDS, Budget, Pick, Pool, cover, mentions

SCORE_DIGITS = 6


def summarize(
    text: str, structure: Structure, concordance: Concordance, options: Options
) -> list[SummarySentence]:
    """Whole sentences in reading order, within `summary_words` and `summary_sentences`.

    The summary is empty when no sentence that can stand alone fits in `summary_words`. With no
    budget given it is never empty: a text of overlong sentences gets its best one.
    """
    choose = _by_coverage if options.summarizer == "coverage" else _by_themerank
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


def _by_coverage(concordance: Concordance, budget: Budget) -> list[Pick]:
    pool = Pool(
        concordance.sentence_score,
        concordance.sentence_standing,
        concordance.sentence_words,
        *mentions(concordance.sentence, concordance.word, len(concordance.terms)),
        concordance.salience.astype(float),
    )
    # A number of words is a limit, but a number of sentences is a request.
    return cover(pool, budget, Standing.FRAGMENT if budget.words == inf else Standing.ALONE)


def _by_themerank(concordance: Concordance, budget: Budget) -> list[Pick]:
    """The ThemeRank paper's summary: a sentence scores the sum of its distinct words' ThemeRank."""
    sentence, word = mentions(concordance.sentence, concordance.word, len(concordance.terms))
    themerank, length = concordance.themerank, concordance.sentence_words.tolist()
    score = np.bincount(sentence, themerank[word], len(length)).round(SCORE_DIGITS)
    order = np.argsort(-score, kind="stable")
    picks: list[Pick] = []
    room = budget.words
    for best in order[concordance.sentence_standing[order] != Standing.NEVER].tolist():
        if length[best] <= room and len(picks) < budget.sentences:
            words = word[slice(*sentence.searchsorted([best, best + 1]))]
            words = words[np.argsort(-themerank[words], kind="stable")[:KEYWORDS]]
            picks.append(Pick(best, float(score[best]), words[themerank[words] > 0].tolist()))
            room -= length[best]
    return picks
