"""Two small neural networks that weigh the evidence: whether the subject changes, and where."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.language.tokens import Tokens
from themegraph.segments.features import Evidence
from themegraph.segments.modularity import cut_chances
from themegraph.segments.word_vectors import word_vectors

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WORDS_ALONE_FILE = Path(__file__).with_name("weights_without_vectors.json")
"""For the languages that have no word vectors."""

WINDOW = 110  # about this many units are judged at once, which keeps time linear in length
MARGIN = 15  # units of context on each side of a window
FURTHEST = 4  # standard deviations; a feature further from its mean in fitting counts as this far

# What a segment's length adds to its log odds. These were chosen by cross-validation.
ANY_SEGMENT = 0.16
SHORTNESS = 1.0  # times the logarithm of how far it falls short of half the usual length
RELATIVE_LENGTH = -0.1  # times the square of its length, in usual lengths
ABSOLUTE_LENGTH, LONG_SEGMENT = -0.1, 700  # times the square of its length, in so many useful words


Window = tuple[Evidence, slice]
"""The evidence of a run of units, and which of its gaps are its own rather than its context."""


@dataclass(frozen=True)
class Perceptron:
    """A network with one hidden layer of rectified units, whose output is log odds."""

    features: list[str]
    mean: Floats
    deviation: Floats
    hidden: Floats
    """By feature and hidden unit."""
    hidden_bias: Floats
    output: Floats
    output_bias: float

    def log_odds(self, rows: Floats) -> Floats:
        """Score each row, whose columns are this network's `features`."""
        activation = standardized(rows, self.mean, self.deviation) @ self.hidden + self.hidden_bias
        scores: Floats = np.maximum(activation, 0) @ self.output + self.output_bias
        return scores

    @classmethod
    def from_saved(cls, saved: dict[str, Any]) -> Self:
        """Read a network from its part of the weights file.

        Each feature has its mean, its deviation, and then its weight for each hidden unit.
        """
        table = np.array(list(saved["features"].values()))
        layers = np.array(saved["hidden bias"]), np.array(saved["output"]), saved["output bias"]
        return cls(list(saved["features"]), table[:, 0], table[:, 1], table[:, 2:], *layers)


class SegmentModel(NamedTuple):
    """The segmenter's fitted weights."""

    meanings: bool
    """Whether it reads the graphs of meaning, for which the language needs word vectors."""
    text: Perceptron
    """Whether a text has more than one subject."""
    gaps: Perceptron
    """Whether a segment starts at a gap, in a text that has more than one."""

    @classmethod
    def from_json(cls, text: str) -> Self:
        """Read a weights file."""
        saved = json.loads(text)
        return cls(saved["meanings"], *(Perceptron.from_saved(saved[n]) for n in ("text", "gaps")))


def shipped_model(language: str) -> SegmentModel:
    """Return the model for a language, which uses word vectors if the language has them."""
    return _model_in(WORDS_ALONE_FILE if word_vectors(language) is None else WEIGHTS_FILE)


@cache
def _model_in(path: Path) -> SegmentModel:
    return SegmentModel.from_json(path.read_text(encoding="utf-8"))


def chance_of_several_subjects(evidence: Evidence, model: SegmentModel) -> float:
    """Return the chance that a run of units has more than one subject."""
    features = text_features(evidence)
    log_odds = model.text.log_odds(np.array([features[name] for name in model.text.features]))
    return float(1 / (1 + np.exp(-log_odds)))


def gap_chances(runs: Iterable[Window], model: SegmentModel) -> Floats:
    """Return the chance of a cut at each gap, given that the text has more than one subject."""
    chances = []
    for evidence, own_gaps in runs:
        log_odds = model.gaps.log_odds(gap_rows(evidence, model.gaps.features))
        chances.append(_spaced(log_odds, evidence.words_before)[own_gaps])
    return np.concatenate(chances)


def windows(tokens: Tokens, edges: Ints, meanings: bool) -> Iterator[Window]:
    """Yield overlapping runs of the units that start at `edges`, whose last item is their end.

    Every gap of the text is the own gap of just one run, in order.
    """
    gaps = len(edges) - 2
    count = max(1, round(gaps / WINDOW))
    for first, end in pairwise(gaps * part // count for part in range(count + 1)):
        start = max(first - MARGIN, 0)
        evidence = Evidence(tokens, edges[start : end + MARGIN + 2], meanings)
        yield evidence, slice(first - start, end - start)


def text_features(evidence: Evidence) -> dict[str, float]:
    """Return what the network of whole texts reads, which includes the means over the gaps."""
    means = np.mean(list(evidence.at_gaps.values()), axis=1).tolist()
    return evidence.of_text | evidence.of_wording | dict(zip(evidence.at_gaps, means, strict=True))


def gap_rows(evidence: Evidence, names: list[str]) -> Floats:
    """Return these features by gap and name. A feature of the whole run is the same in each row."""
    features = {**evidence.of_text, **evidence.across_gaps, **evidence.at_gaps}
    columns = np.empty((len(names), len(evidence.words_before) - 2))
    for column, name in enumerate(names):
        columns[column] = features[name]
    return columns.T


def standardized(rows: Floats, mean: Floats, deviation: Floats) -> Floats:
    """Return the rows as z-scores, within limits, so that an odd text cannot swamp a network."""
    return np.clip((rows - mean) / deviation, -FURTHEST, FURTHEST)


def _spaced(log_odds: Floats, words_before: Floats) -> Floats:
    """Each gap's chance, once very short and very long segments have been made less likely.

    The network judges each gap alone, so its cuts would bunch where the evidence is strong.
    """
    segments = (1 / (1 + np.exp(-log_odds))).sum() + 1
    length = np.maximum(words_before - words_before[:, None], 0)  # by start and end
    relative = length * (segments / words_before[-1])
    scores = SHORTNESS * np.log(np.minimum(2 * relative + 0.04, 1)) + ANY_SEGMENT
    scores += RELATIVE_LENGTH * relative**2 + ABSOLUTE_LENGTH * (length / LONG_SEGMENT) ** 2
    scores[:, 1:-1] += log_odds
    chances: Floats = cut_chances(scores[None]).by_gap[0]
    return chances
