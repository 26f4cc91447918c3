"""Fits the summariser's two linear models: one over sentences, one over words."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from themegraph.arrays import Bools, Floats
from themegraph.evaluation.summaries import TASK, GoldSummary, ngrams, stems
from themegraph.language.tokens import Tokens
from themegraph.model.analysis import Passage
from themegraph.model.concordance import Quotability
from themegraph.model.options import Options
from themegraph.pipeline import concordance_of
from themegraph.segments.cohesion import cohesive_starts
from themegraph.summaries.cues import SentenceCues
from themegraph.summaries.features import (
    SHORT,
    SummaryFeatures,
    WordUsage,
    sentence_features,
    word_features,
)
from themegraph.summaries.genres import genre_shifts
from themegraph.summaries.quotability import quotability
from themegraph.summaries.scoring import WEIGHTS_FILE, SummaryWeights, score_sentences
from themegraph.summaries.selection import summarize
from training.corpora import CorpusText, corpus_texts
from training.validation import Trainer

SHARPNESS = 4  # the power of a sentence's density of hits, in the softmax's target
PAIR_HIT = 4  # a bigram of the reference counts as this many words
L2 = 0.1
FLAG_SCALE = 0.3  # for yes-or-no features: standardised, a rare one would escape the penalty
WEIGHT_DIGITS = 3


@dataclass(frozen=True)
class SummaryExample:
    """A document's sentences of prose, with how much of its references each one holds."""

    parsed: CorpusText[GoldSummary]
    corpus: str
    usage: WordUsage
    prose: Bools
    features: SummaryFeatures
    shift: Floats
    target: Floats
    """By sentence of prose. It sums to 1."""
    used: Bools
    """By word: whether a reference has it."""

    @classmethod
    def of(cls, parsed: CorpusText[GoldSummary]) -> Self:
        """Describe a text's sentences and words, and find what its references hold of them."""
        tokens = parsed.tokens
        cues, usage = SentenceCues.of(tokens), WordUsage.of(tokens, parsed.themerank)
        prose = quotability(tokens, cues) < Quotability.FRAGMENT
        references = [stems(reference) for reference in parsed.gold.references]
        density = _hits(tokens, references) / np.maximum(tokens.sentence_words, SHORT)
        target = density[prose] ** SHARPNESS + 1e-12
        return cls(
            parsed=parsed,
            corpus=parsed.corpus,
            usage=usage,
            prose=prose,
            features=sentence_features(tokens, cues, usage),
            shift=genre_shifts(tokens, cues, usage, prose).sentences,
            target=target / target.sum(),
            used=_used(tokens, set().union(*references)),
        )


_example_of = cache(SummaryExample.of)


def predict(weights: SummaryWeights, text: CorpusText[GoldSummary]) -> list[str]:
    """The summary of a text under fitted weights."""
    scores = score_sentences(text.tokens, text.themerank, weights)
    concordance = concordance_of(text.tokens, text.themerank, scores)
    options = Options(summary_words=text.gold.words)
    chosen = summarize(text.gold.text, text.tokens.structure, concordance, _parts(text), options)
    return [sentence.text for sentence in chosen]


@cache
def _parts(text: CorpusText[GoldSummary]) -> list[Passage]:
    """The text's segments, by the shipped segmenter."""
    starts = cohesive_starts(text.tokens, Options())
    cuts = [0, *map(text.tokens.opening, starts[1:].tolist()), len(text.gold.text)]
    return [Passage(start=start, end=end) for start, end in pairwise(cuts)]


def fit(texts: Sequence[CorpusText[GoldSummary]], without: Collection[str] = ()) -> SummaryWeights:
    """Fit both models, less the features named in `without`."""
    seen = [*map(_example_of, texts)]
    sentences = _softmax_weights(seen, [name for name in seen[0].features if name not in without])
    features = []
    for example in seen:
        tokens, themerank = example.parsed.tokens, example.parsed.themerank
        score = score_sentences(
            tokens, themerank, SummaryWeights(sentences, {"bias": 0})
        ).sentence_score
        features.append(word_features(tokens, example.usage, score * example.prose))
    names = [name for name in features[0] if name not in without]
    rows = np.vstack([_matrix(of_document, names) for of_document in features])
    model = LogisticRegression(solver="newton-cholesky", fit_intercept=False)
    model.fit(rows, np.concatenate([example.used for example in seen]))
    return SummaryWeights(sentences, _named(names, model.coef_[0]))


def _softmax_weights(seen: Sequence[SummaryExample], names: list[str]) -> dict[str, float]:
    """Minimise each document's cross-entropy to its target, with the corpora weighing the same."""
    rows = np.vstack([_matrix(example.features, names)[example.prose] for example in seen])
    scale = np.where(np.isin(rows, (0, 1)).all(axis=0), FLAG_SCALE, rows.std(axis=0))
    rows = (rows - rows.mean(axis=0)) / scale
    shift = np.concatenate([example.shift[example.prose] for example in seen])
    document = np.repeat(np.arange(len(seen)), [len(example.target) for example in seen])
    sizes = Counter(example.corpus for example in seen)
    share = np.array([1 / sizes[example.corpus] for example in seen]) / len(sizes)
    target = np.concatenate([example.target for example in seen]) * share[document]

    def loss(weights: Floats) -> tuple[float, Floats]:
        logit = rows @ weights + shift
        odds = np.exp(logit)
        total = np.bincount(document, odds)
        value = share @ np.log(total) - target @ logit + L2 * weights @ weights / 2
        return value, (odds * (share / total)[document] - target) @ rows + L2 * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return _named(names, best.x / scale)


def _hits(tokens: Tokens, references: list[list[str]]) -> Floats:
    """By sentence: how many of the references' words and bigrams it has."""
    wanted = [(n, ngrams(reference, n)) for reference in references for n in (1, 2)]
    spans = zip(tokens.sentence_start, tokens.sentence_end, strict=True)
    sentences = (stems(tokens.document.text[start:end]) for start, end in spans)
    return np.array(
        [
            sum((ngrams(words, n) & grams).total() * PAIR_HIT ** (n - 1) for n, grams in wanted)
            for words in sentences
        ]
    )


def _used(tokens: Tokens, vocabulary: set[str]) -> Bools:
    known = np.array([vocabulary.issuperset(stems(form)) for form in tokens.forms])
    return np.isin(np.arange(tokens.words), tokens.term[known[tokens.form]])


def _matrix(features: SummaryFeatures, names: list[str]) -> Floats:
    return np.array([features[name] for name in names], dtype=float).T


def _named(names: list[str], values: Floats) -> dict[str, float]:
    return dict(zip(names, values.round(WEIGHT_DIGITS).tolist(), strict=True))


TRAINER = Trainer(
    task=TASK,
    read=lambda data: corpus_texts(data, "summaries", GoldSummary),
    fit=fit,
    predict=predict,
    to_json=lambda weights: json.dumps(weights._asdict(), indent=2) + "\n",
    weights_file=WEIGHTS_FILE,
)
