"""Fits the default segmenter's two networks, with word vectors and without."""

import json
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import compress

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from themegraph.arrays import Bools, Floats
from themegraph.evaluation.segments import TASK, Segmentation
from themegraph.model.options import Options
from themegraph.segments.cohesion import cohesive_starts
from themegraph.segments.likeness import MEANING_GRAPHS
from themegraph.segments.model import (
    WEIGHTS_FILE,
    WORDS_ALONE_FILE,
    Perceptron,
    SegmentModel,
    gap_rows,
    standardized,
    text_features,
    windows,
)
from themegraph.segments.units import gap_kinds, unit_edges
from training.segment_corpora import Text, read
from training.validation import Trainer

# How much each set of texts counts in all, by its group, else by its variant, else 1. Nothing in an
# article says whether its sections (wiki) or only its chapters (wikitop) are wanted, and these
# weights set that balance. They were chosen by cross-validation.
GAP_WEIGHTS = {
    "cgs": 1,
    "qmsum": 1.5,
    "wiki": 2,
    "wikitop": 0.9,
    "wiki, unbroken": 0.6,
    "wiki, abridged": 0.3,
    "unbroken": 0.15,
    "transcribed": 0.05,
    "abridged": 0.3,
    "short": 0.15,
    "lively": 0.1,
    "snippets": 0.05,
    "digest": 0.3,
    "long digest": 0.2,
    "without headings": 0.2,
}
# How much each text counts towards whether the subject changes. A chapter of wikitop has sections
# of its own, so it is a poor example of one subject.
TEXT_WEIGHTS = {
    "wiki": 2,
    "qmsum": 6,
    "abridged": 2.5,
    "wiki, one segment": 0.7,
    "wikitop, one segment": 0.1,
    "wikitop, one segment unbroken": 0.1,
    "short": 0.7,
    "lively": 0.7,
    "snippets": 1.5,
    "digest": 1.5,
}
GAP_UNITS, TEXT_UNITS = 12, 8  # in the hidden layers
GAP_PENALTY, TEXT_PENALTY = 0.005, 0.003  # L2, against the mean log loss
STEPS = 40  # of L-BFGS; more fit the corpora better, and other texts worse
SMALLEST_DEVIATION = 0.02  # so that a feature that hardly varies is not blown up
DIGITS = 3


@dataclass(frozen=True)
class SegmentExample:
    """A text's gaps."""

    of_text: dict[str, float]
    features: list[str]
    """The names of the columns of `rows`."""
    rows: Floats
    """By gap and feature."""
    cut: Bools
    """By gap: whether a gold segment starts there."""


@cache
def example_of(text: Text) -> SegmentExample | None:
    """Describe a text's gaps, or return None for a text of one unit, which teaches nothing."""
    tokens = text.tokens
    edges = unit_edges(tokens, gap_kinds(tokens), 0, tokens.sentences)
    if len(edges) < 3:
        return None
    rows = []
    for evidence, gaps in windows(tokens, edges, meanings=True):
        features = [*evidence.of_text, *evidence.across_gaps, *evidence.at_gaps]
        rows.append(gap_rows(evidence, features)[gaps])
    offsets = np.append(tokens.sentence_start[edges[:-1]], len(text.gold.text))
    cut = np.zeros(len(edges), dtype=bool)
    cut[[abs(offsets - boundary).argmin() for boundary in text.gold.boundaries]] = True
    return SegmentExample(text_features(evidence), features, np.vstack(rows, dtype="f4"), cut[1:-1])


def fit(texts: Sequence[Text], meanings: bool = True) -> SegmentModel:
    """Fit both networks. With `meanings` false they read no word vectors."""
    examples = {text: example for text in texts if (example := example_of(text))}
    divided = {text: example for text, example in examples.items() if example.cut.any()}
    sample = next(iter(examples.values()))

    def network(
        names: list[str], rows: Floats, labels: Bools, weights: Floats, units: int, penalty: float
    ) -> Perceptron:
        kept = [meanings or not name.startswith(MEANING_GRAPHS) for name in names]
        return _fitted([*compress(names, kept)], rows[:, kept], labels, weights, units, penalty)

    # A text counts by the root of its cuts, so that neither long texts nor short ones rule.
    sizes = Counter(text.group for text in divided)
    by_text = [
        _weight(GAP_WEIGHTS, text) / sizes[text.group] / np.sqrt(example.cut.sum() + 1)
        for text, example in divided.items()
    ]
    gaps = network(
        sample.features,
        np.vstack([example.rows for example in divided.values()]),
        np.concatenate([example.cut for example in divided.values()]),
        np.repeat(by_text, [len(example.cut) for example in divided.values()]),
        GAP_UNITS,
        GAP_PENALTY,
    )
    whole_texts = network(
        [*sample.of_text],
        np.array([[*example.of_text.values()] for example in examples.values()]),
        np.array([text in divided for text in examples]),
        np.array([_weight(TEXT_WEIGHTS, text) for text in examples]),
        TEXT_UNITS,
        TEXT_PENALTY,
    )
    return SegmentModel(meanings, whole_texts, gaps)


def predict(model: SegmentModel, text: Text) -> Segmentation:
    """Segment a text with a fitted model."""
    starts = cohesive_starts(text.tokens, Options(), model)
    return Segmentation([text.tokens.opening(start) for start in starts.tolist()])


def to_json(model: SegmentModel) -> str:
    """Write a model as its weights file has it, with each feature on a line of its own."""

    def saved(network: Perceptron) -> dict[str, object]:
        table = np.column_stack([network.mean, network.deviation, network.hidden]).tolist()
        return {
            "features": dict(zip(network.features, table, strict=True)),
            "hidden bias": network.hidden_bias.tolist(),
            "output": network.output.tolist(),
            "output bias": network.output_bias,
        }

    parts = {"meanings": model.meanings, "text": saved(model.text), "gaps": saved(model.gaps)}
    spread_out = json.dumps(parts, indent=1)
    return re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), spread_out) + "\n"


def _weight(weights: dict[str, float], text: Text) -> float:
    return weights.get(text.group, weights.get(text.variant, 1))


def _fitted(
    names: list[str], rows: Floats, labels: Bools, weights: Floats, units: int, penalty: float
) -> Perceptron:
    def rounded(values: Floats) -> Floats:
        return values.astype(float).round(DIGITS) + 0.0  # which has no negative zero

    mean, deviation = rounded(rows.mean(axis=0)), rounded(rows.std(axis=0) + SMALLEST_DEVIATION)
    learner = MLPClassifier(
        (units,), solver="lbfgs", alpha=penalty * len(rows), max_iter=STEPS, random_state=0
    )
    inputs = standardized(rows, mean, deviation).astype("f4")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        learner.fit(inputs, labels, sample_weight=weights / weights.mean())
    hidden, output = map(rounded, learner.coefs_)
    hidden_bias, output_bias = map(rounded, learner.intercepts_)
    return Perceptron(names, mean, deviation, hidden, hidden_bias, output[:, 0], output_bias.item())


TRAINER = Trainer(TASK, read, fit, predict, to_json, WEIGHTS_FILE)
WORDS_ALONE = replace(TRAINER, fit=partial(fit, meanings=False), weights_file=WORDS_ALONE_FILE)
