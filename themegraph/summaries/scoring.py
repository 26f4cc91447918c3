"""How well each sentence would serve in a summary, and how likely each word is to be in one."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats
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
    """Score a text's sentences and words. `weights` stands in for the shipped ones."""
    if not tokens.sentences:
        return SummaryScores(np.zeros(0), np.zeros(0, np.int8), np.zeros(0))
    weights = weights or shipped_weights()
    cues, usage = SentenceCues.of(tokens), WordUsage.of(tokens, themerank)
    level = quotability(tokens, cues)
    prose = level < int(Quotability.FRAGMENT)
    if not prose.any():
        return SummaryScores(np.zeros(tokens.sentences), level, np.zeros(tokens.words))

    shifts = genre_shifts(tokens, cues, usage, prose)
    logit = _weighed(sentence_features(tokens, cues, usage), weights.sentences)
    logit = shifts.trust * logit + shifts.sentences
    score = np.exp(np.minimum(np.maximum(logit - logit[prose].max(), LOWEST_LOGIT), 0))
    score[level == int(Quotability.NEVER)] = 0
    word_logit = _weighed(word_features(usage, score * prose), weights.words)
    return SummaryScores(score, level, 1 / (1 + np.exp(-word_logit)))


def _weighed(features: SummaryFeatures, weights: dict[str, float]) -> Floats:
    """Not a matrix product, whose last digits would depend on the number of BLAS threads."""
    rows = np.array([features[name] for name in weights], dtype=float)
    total: Floats = np.einsum("f,fi->i", list(weights.values()), rows)
    return total
