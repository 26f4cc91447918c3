"""Fits the default segmenter by maximum likelihood."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import sqrt
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize

from themegraph.arrays import Floats, Ints
from themegraph.evaluation.segments import GoldSegments, Segmentation, average, score
from themegraph.evaluation.task import Gold, Scores
from themegraph.language.parsing import parse
from themegraph.language.tokens import Tokens
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.segments.cohesion import cohesive_starts
from themegraph.segments.features import GAP_FEATURES, SPAN_FEATURES, SegmentFeatures, features_of
from themegraph.segments.layout import gap_kinds, unit_edges
from themegraph.segments.model import CONDITIONS, WEIGHTS, SegmentModel, span_chances
from training import segment_texts as texts
from training.corpora import corpora
from training.validation import fold_of as held_out

# L2 penalties, on features of like scale.
GAP_PENALTY = 0.5
SPAN_PENALTY = 0.001
TRAIT_PENALTY = 0.002
ORDINARY_CUTS = 300  # a corpus with more boundaries weighs more, by the root of its excess
ROUNDS = (5, 8, 14)  # L-BFGS steps; the curvature is estimated afresh before each round

SPOKEN = "qmsum"
OTHER = ""  # in place of a corpus's name, for texts that come from none of the segment corpora
Lesson = tuple[str, float, list[GoldSegments]]
"""The corpus that a set of texts comes from, the set's weight, and the texts."""


@dataclass(frozen=True)
class SegmentExample:
    corpus: str
    weight: float
    features: SegmentFeatures
    gold: Ints
    """Which spans are its segments."""


def fit(data: Path) -> None:
    WEIGHTS.write_text(fitted(examples(data)).to_json(), encoding="utf-8")


def leave_one_out(data: Path) -> dict[str, Scores]:
    """Nothing made from a corpus is fitted on when that corpus is scored."""
    everything, scores = examples(data), {}
    for corpus, documents in corpora(data / "segments", GoldSegments).items():
        model = fitted([example for example in everything if example.corpus != corpus])
        unseen = filter(held_out, documents)
        scores[corpus] = average([score(gold, segmented(gold, model)) for gold in unseen])
    return scores


def segmented(gold: Gold, model: SegmentModel) -> Segmentation:
    tokens = _parsed(gold)
    starts = cohesive_starts(tokens, Options(), model)
    return Segmentation([tokens.opening(start) for start in starts.tolist()])


def examples(data: Path) -> list[SegmentExample]:
    random = Random(0)
    found = (
        example_of(corpus, weight / len(documents), gold)
        for corpus, weight, documents in chain(_corpora(data, random), _other_genres(data, random))
        for gold in documents
    )
    return [example for example in found if example]


def _corpora(data: Path, random: Random) -> Iterator[Lesson]:
    """Each corpus as it is, without its layout, and as single-topic texts."""

    def some(documents: list[GoldSegments], most: int) -> list[GoldSegments]:
        return random.sample(documents, min(most, len(documents)))

    for corpus, documents in corpora(data / "segments", GoldSegments).items():
        seen = [gold for gold in documents if not held_out(gold)]
        cuts = sum(len(gold.boundaries) - 1 for gold in seen)
        weight = sqrt(max(1, cuts / ORDINARY_CUTS))
        sections = some([section for gold in seen for section in texts.sections(gold)], 120)
        yield corpus, weight, seen
        yield corpus, 0.15 * weight, [*map(texts.unbroken, some(seen, 40))]
        yield corpus, 0.07 * weight, [*map(texts.transcribed, some(seen, 20))]
        yield corpus, 0.6, sections
        yield corpus, 0.15, [*map(texts.unbroken, some(sections, 25))]
        if corpus == SPOKEN:  # its meetings are all long, and short talks change subject too
            yield corpus, 0.5, [texts.short_talk(sections, random) for _ in range(200)]


def _other_genres(data: Path, random: Random) -> Iterator[Lesson]:
    """Papers, news stories, and digests. Without short digests, no short text is ever cut."""
    others = {**corpora(data / "keywords", Gold), **corpora(data / "summaries", Gold)}
    news, abstracts, papers, bills = (
        [document for document in others[name] if not held_out(document)]
        for name in ("kpcrowd", "semeval2017", "semeval2010", "billsum")
    )
    stories = [*map(texts.sentences_of, news + abstracts[:50])]
    sources = [*stories, *map(texts.sentences_of, bills + papers[:15])]

    def digests(count: int, sizes: list[int], longest: int) -> list[GoldSegments]:
        return [texts.digest(sources, random.choice(sizes), longest, random) for _ in range(count)]

    yield OTHER, 0.15, [*map(texts.without_headings, papers[:30])]
    yield OTHER, 1, [texts.in_paragraphs([story], random) for story in stories]
    yield OTHER, 0.8, digests(300, [1], longest=14)
    yield OTHER, 2, digests(400, [2, 2, 3, 4], longest=8)
    yield OTHER, 0.6, digests(120, [3, 4, 6, 8, 10, 10, 15], longest=14)
    yield OTHER, 0.1, digests(20, [15, 25, 35], longest=40)


def example_of(corpus: str, weight: float, gold: GoldSegments) -> SegmentExample | None:
    """None for a text of one unit, which teaches nothing."""
    tokens = _parsed(gold)
    edges = unit_edges(tokens, gap_kinds(tokens), 0, tokens.sentences)
    if len(edges) < 3:
        return None
    features = features_of(tokens, edges)
    offsets = tokens.sentence_start[edges[:-1]]
    cuts = np.unique([0, *(abs(offsets - b).argmin() for b in gold.boundaries), len(offsets)])
    spans = cuts[1:] * (cuts[1:] - 1) // 2 + cuts[:-1]
    return SegmentExample(corpus, weight, features, spans)


def _parsed(gold: Gold) -> Tokens:
    return parse(Document(text=gold.text, language=gold.language), Options())


def fitted(examples: list[SegmentExample]) -> SegmentModel:
    traits = np.array([example.features.traits for example in examples])
    ranges = np.percentile(traits, [1, 99], axis=0).T
    weights = np.array([example.weight for example in examples])
    weights /= weights.sum()
    penalty = _penalties(examples, weights)
    scale = np.sqrt(penalty)

    def model_of(vector: Floats) -> SegmentModel:
        gaps, spans = np.split(vector, [len(GAP_FEATURES)])
        return SegmentModel(ranges, gaps, spans.reshape(len(SPAN_FEATURES), -1))

    def losses(vector: Floats) -> tuple[Floats, Floats]:
        model = model_of(vector)
        loss, gradient = zip(*(_loss(example, model) for example in examples), strict=True)
        return np.array(loss), np.array(gradient)

    def objective(step: Floats, origin: Floats, basis: Floats) -> tuple[float, Floats]:
        vector = origin + basis @ step
        loss, gradients = losses(vector)
        slope = weights @ gradients + penalty * vector
        return weights @ loss + penalty @ vector**2 / 2, slope @ basis

    vector = np.zeros(len(penalty))
    vector[len(GAP_FEATURES)] = -2.5  # a cut is rare
    for steps in ROUNDS:
        # Features are strongly correlated, so the search runs in a basis that whitens gradients.
        gradients = losses(vector)[1] * np.sqrt(weights)[:, None] / scale
        curvature = gradients.T @ gradients + 2 * np.eye(len(vector))
        basis = np.linalg.inv(np.linalg.cholesky(curvature)).T / scale[:, None]
        options = {"maxiter": steps}
        found = minimize(objective, 0 * vector, (vector, basis), "L-BFGS-B", True, options=options)
        vector = vector + basis @ found.x
    return model_of(vector)


def _loss(example: SegmentExample, model: SegmentModel) -> tuple[float, Floats]:
    """Minus the log-likelihood of the gold segments, and its gradient."""
    features = example.features
    scores = model.scores(features)
    chances, log_total = span_chances(scores, features.start, features.end)
    excess = chances[features.start, features.end]
    excess[example.gold] -= 1
    by_gap = features.gaps @ np.bincount(features.end, excess)[1:-1]
    by_span = np.outer(features.spans @ excess, model.conditions(features.traits))
    return log_total - scores[example.gold].sum(), np.append(by_gap, by_span)


def _penalties(examples: list[SegmentExample], weights: Floats) -> Floats:
    """Each weight's penalty, in proportion to how much its feature varies within a text."""
    gaps, spans = [], []
    for example in examples:
        _, by_gap, by_span, start, end = example.features
        halves = by_span[:, start == 0][:, :-1] + by_span[:, end == end[-1]][:, 1:]
        gaps.append(by_gap.var(axis=1))
        spans.append(((halves - by_span[:, -end[-1], None]) ** 2).mean(axis=1))
    by_condition = [SPAN_PENALTY] + [TRAIT_PENALTY] * (len(CONDITIONS) - 1)
    variance = weights @ spans
    variance[[SPAN_FEATURES.index(name) for name in ("segment", "length", "length squared")]] /= 64
    return np.append(GAP_PENALTY * (weights @ gaps + 0.01), np.outer(variance, by_condition))
