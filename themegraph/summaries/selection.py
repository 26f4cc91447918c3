"""A summary within a budget, from the Concordance alone, so another length parses nothing."""

from math import inf

import numpy as np

from themegraph.analysis import SummarySentence
from themegraph.concordance import Concordance
from themegraph.document import Structure
from themegraph.locations import location_of, speaker_at
from themegraph.options import DEFAULT_SUMMARY_WORDS, Options
from themegraph.summaries.coverage import Budget, Pick, Pool, cover, mentions

KEYWORDS = 4


def summarize(
    text: str, structure: Structure, concordance: Concordance, options: Options
) -> list[SummarySentence]:
    """Whole sentences in reading order, within `summary_words` and `summary_sentences`."""
    words = options.summary_words or (inf if options.summary_sentences else DEFAULT_SUMMARY_WORDS)
    sentence, word = mentions(concordance.sentence, concordance.word, len(concordance.terms))
    score = concordance.sentence_score
    pool = Pool(
        score, concordance.sentence_words, sentence, word, np.bincount(word, score[sentence])
    )
    picks = cover(pool, Budget(words, options.summary_sentences or inf))
    quoted = [
        quote(text, structure, concordance, pick, rank, concordance.terms)
        for rank, pick in enumerate(picks, 1)
    ]
    return sorted(quoted, key=lambda sentence: sentence.start)


def quote(
    text: str,
    structure: Structure,
    concordance: Concordance,
    pick: Pick,
    rank: int,
    terms: list[str],
) -> SummarySentence:
    start = int(concordance.sentence_start[pick.sentence])
    end = int(concordance.sentence_end[pick.sentence])
    return SummarySentence(
        **location_of(structure, start, end),
        text=text[start:end],
        rank=rank,
        score=round(pick.score, 6),
        keywords=[terms[word] for word in pick.words[:KEYWORDS].tolist()],
        speaker=speaker_at(structure, start),
    )
