"""How well each sentence would serve in a summary, and how likely each word is to be in one."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, weighted_sum
from themegraph.language.tokens import Tokens
from themegraph.model.concordance import Quotability, SummaryScores
from themegraph.summaries.cues import SentenceCues
from themegraph.summaries.features import (
    SummaryFeatures,
    WordUsage,
    sentence_features,
    word_features,
)
from themegraph.summaries.genres import genre_shifts
from themegraph.summaries.quotability import quotability

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
LOWEST_LOGIT = -40.0  # below the best; a score stays above 0 in single precision


class SummaryWeights(NamedTuple):
    """The two linear models' weights, by the name of the feature."""

    sentences: dict[str, float]
    """A softmax over a document's sentences."""
    words: dict[str, float]
    """A logistic regression."""


@cache
def shipped_weights() -> SummaryWeights:
    """Return the weights that `python -m training` wrote."""
    return SummaryWeights(**json.loads(WEIGHTS_FILE.read_bytes()))


def score_sentences(
    tokens: Tokens, themerank: Floats, weights: SummaryWeights | None = None
) -> SummaryScores:
    """Score the sentences and words of texts that all have a sentence, or that all have none.

    `weights` stands in for the shipped ones. A text with no prose scores 0 throughout.
    """
    if not tokens.sentences:
        return SummaryScores(np.zeros(0), np.zeros(0, np.int8), np.zeros(0))
    weights = weights or shipped_weights()
    cues, usage = SentenceCues.of(tokens), WordUsage.of(tokens, themerank)
    level = quotability(tokens, cues)
    prose = level < int(Quotability.FRAGMENT)
    texts = tokens.text_sentences
    has_prose = texts.count(prose) > 0

    shifts = genre_shifts(tokens, cues, usage, prose)
    logit = _weighed(sentence_features(tokens, cues, usage), weights.sentences)
    logit = shifts.trust * logit + shifts.sentences
    best = texts.spread(texts.max(np.where(prose, logit, -np.inf), -np.inf))
    score = np.exp(np.minimum(np.maximum(logit - best, LOWEST_LOGIT), 0))
    score *= (level != int(Quotability.NEVER)) & texts.spread(has_prose)
    word_logit = _weighed(word_features(tokens, usage, score * prose), weights.words)
    salience = tokens.text_words.spread(has_prose) / (1 + np.exp(-word_logit))
    return SummaryScores(score, level, salience)


def _weighed(features: SummaryFeatures, weights: dict[str, float]) -> Floats:
    return weighted_sum(weights.values(), map(features.__getitem__, weights))
