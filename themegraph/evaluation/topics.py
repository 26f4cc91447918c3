"""Scoring topics against labels. All the texts of a gold file are one collection."""

import random
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from statistics import fmean

from themegraph.collection.agreement import normalized_mutual_information
from themegraph.collection.topics.discovery import NO_TOPIC
from themegraph.evaluation.task import Gold, Scores
from themegraph.library.topic_finding import MOST_GRANULARITY, topics
from themegraph.model.codebook import MAX_CODES
from themegraph.model.document import Document
from themegraph.model.found_topics import FoundTopics
from themegraph.model.options import Options

FIELD = "topic"


class TopicGold(Gold, frozen=True):
    """A text and the name of its topic."""

    topic: str


def evaluate_topics(
    documents: Sequence[TopicGold], options: Mapping[str, object]
) -> dict[str, Scores]:
    """Score, by method: free topics, the gold names as a codebook, and topics dealt at random."""
    chosen = Options.of(options)
    labels = [gold.topic.strip() for gold in documents]

    def found(codebook: list[str] | None) -> FoundTopics:
        return topics(
            [Document(text=gold.text, language=gold.language) for gold in documents],
            codebook=codebook,
            granularity=max(-MOST_GRANULARITY, min(chosen.granularity, MOST_GRANULARITY)),
            language=chosen.language,
            stop_words=chosen.stop_words,
            exclude_speakers=chosen.exclude_speakers,
        )

    free = main_topics(found(None))
    results = {"themegraph": topic_scores(labels, free)}
    names = sorted({label.casefold(): label for label in labels if label}.values())
    if len(names) <= MAX_CODES:
        coded = found(names)
        scores = topic_scores(labels, main_topics(coded))
        results["names as a codebook"] = scores | {
            "coded rightly": 100 * coded_rightly(labels, coded)
        }
    return results | {"random": topic_scores(labels, random.Random(0).sample(free, len(free)))}


def main_topics(found: FoundTopics) -> list[int]:
    """Return each document's topic at the default level, or NO_TOPIC."""
    return [row.topics.get(0, NO_TOPIC) for row in found.rows]


def topic_scores(labels: Sequence[str], found: Sequence[int]) -> Scores:
    """Return NMI and the share left out, in percent, and the count of topics.

    The texts with no topic are scored as one group.
    """
    return {
        "NMI": 100 * normalized_mutual_information(labels, found),
        "topics": len(set(found) - {NO_TOPIC}),
        "left out": 100 * found.count(NO_TOPIC) / len(found),
    }


def coded_rightly(labels: Sequence[str], found: FoundTopics) -> float:
    """Return the share of documents whose main topic has their own label."""
    names = {topic.id: topic.label.casefold() for topic in found.topics}
    pairs = zip(labels, main_topics(found), strict=True)
    return fmean(names.get(topic) == label.casefold() for label, topic in pairs)


def at_middles(
    starts: Sequence[int], length: int, passages: Sequence[tuple[int, int]]
) -> list[int]:
    """Return the topic at the middle of each paragraph, given each passage's start and topic."""
    middles = ((start + end) // 2 for start, end in zip(starts, [*starts[1:], length], strict=True))
    return [passages[bisect_right(passages, at, key=lambda one: one[0]) - 1][1] for at in middles]
