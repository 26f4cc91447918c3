"""MultipartiteRank, from Boudin, "Unsupervised Keyphrase Extraction with Multipartite Graphs"
(NAACL 2018). Its author's package is not on PyPI.
"""

from collections import defaultdict

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from themegraph.arrays import Floats, Ints
from themegraph.evaluation.keyphrases import normal_form, tokens_of
from themegraph.evaluation.task import Gold
from themegraph.keyphrases.candidates import noun_phrases

TOPIC_DISTANCE = 0.74  # phrases of one topic share over a quarter of their stems, on average
ALPHA = 1.1
DAMPING = 0.85
ROUNDS = 60


def multipartite_rank(gold: Gold) -> list[str]:
    """Rank the longest noun phrases, as themegraph's grammar finds them."""
    tokens = tokens_of(gold)
    positions: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for first, end in noun_phrases(tokens):
        if stems := normal_form(spelling := tokens.spelling(first, end)):
            positions[stems].append(first + 1)
            spellings.setdefault(stems, spelling)
    if len(positions) < 2:
        return list(spellings.values())

    topic = _topics(list(positions))
    weights = _closeness(list(positions.values())) * (topic[:, None] != topic)
    boosted = weights.copy()  # by source and target
    firsts = [own[0] for own in positions.values()]
    for number in np.unique(topic):
        earliest, *others = np.flatnonzero(topic == number)
        boosted[:, earliest] += ALPHA * np.exp(1 / firsts[earliest]) * weights[others].sum(axis=0)
    phrases = list(spellings.values())
    return [phrases[place] for place in np.argsort(-_textrank(boosted), kind="stable")]


def _topics(phrases: list[str]) -> Ints:
    """Clusters by average linkage on the Jaccard distance of stems."""
    stems = {stem: place for place, stem in enumerate(dict.fromkeys(" ".join(phrases).split()))}
    has = np.zeros((len(phrases), len(stems)), np.float32)
    for row, phrase in enumerate(phrases):
        has[row, [stems[stem] for stem in phrase.split()]] = 1
    shared = (csr_array(has) @ has.T).astype(float)
    size = shared.diagonal()
    distance = squareform(1 - shared / (size[:, None] + size - shared), checks=False)
    topic: Ints = fcluster(linkage(distance, "average"), TOPIC_DISTANCE, "distance")
    return topic


def _closeness(positions: list[list[int]]) -> Floats:
    """By pair of phrases: the sum of the inverse distances between their mentions."""
    at = np.concatenate(positions)
    starts = np.cumsum([0, *map(len, positions[:-1])])
    inverse = 1 / np.maximum(np.abs(at[:, None] - at), 1)
    closeness: Floats = np.add.reduceat(np.add.reduceat(inverse, starts), starts, axis=1)
    return closeness


def _textrank(weights: Floats) -> Floats:
    share = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
    score: Floats = np.ones(len(weights))
    for _ in range(ROUNDS):
        score = 1 - DAMPING + DAMPING * (score @ share)
    return score
