"""Finding a collection's topics. The library and the workers both call `discover_topics`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from themegraph.arrays import Floats, Ints, on_one_thread
from themegraph.collection.term_table import TermTable
from themegraph.collection.topics.assignment import Assignment, assign
from themegraph.collection.topics.candidates import TermScorer
from themegraph.collection.topics.centres import Centres
from themegraph.collection.topics.fit import exemplars_of, fit_of
from themegraph.collection.topics.keeping import keeping
from themegraph.collection.topics.labels import labels_of, listed_terms
from themegraph.collection.topics.leiden import Communities
from themegraph.collection.topics.material import Encode, Material, PassageTable
from themegraph.collection.topics.matrices import NO_TOPIC, grouping, looked_up
from themegraph.collection.topics.scope import scope_of
from themegraph.collection.topics.space import Scope, Space
from themegraph.model.codebook import Code

__all__ = [
    "LEVELS",
    "NO_TOPIC",
    "DiscoveredTopic",
    "Discovery",
    "PassageTable",
    "TopicLevel",
    "discover_topics",
]

LEVELS = (-1, 0, 1)
"""The coarser level, the default one, and the finer."""


@dataclass(frozen=True)
class DiscoveredTopic:
    """One topic. Its number is its place in its level."""

    label: str
    terms: list[str]
    """The words and phrases that set it apart, best first, as the documents write them."""
    parent: int | None
    """Its topic in the next coarser level. The coarsest have none, nor has an unused code."""
    exemplars: list[int]
    """The best passages to quote, each from another document."""
    code: int | None
    """Its place in the codebook, if it is a code."""


@dataclass(frozen=True)
class TopicLevel:
    """The topics of one level, largest first. A passage has a topic at every level, or at none."""

    topics: list[DiscoveredTopic]
    topic: Ints
    """By passage: the number of its topic, or NO_TOPIC."""
    fit: Floats
    """By passage: how typical of its topic it is, from 0 to 1."""
    main: Ints
    """By document: the topic that has most of its words, or NO_TOPIC."""


@dataclass(frozen=True)
class Discovery:
    """A collection's topics."""

    scope: Scope
    """The scope that was asked for, or else chosen."""
    levels: dict[int, TopicLevel]
    """By each of LEVELS."""
    centres: Centres | None = None
    """Of the finest topics, if there are any."""


@on_one_thread()
def discover_topics(
    table: TermTable,
    passages: PassageTable,
    communities: Communities,
    *,
    granularity: float = 0,
    scope: Literal["auto", "across", "within"] = "auto",
    codes: Sequence[Code] = (),
    encode: Encode | None = None,
    kept: Ints | None = None,
) -> Discovery:
    """Find three nested levels of topics among the passages of the table's corpus.

    A higher `granularity`, from -5 to 5, gives more topics. Each of the `codes` is a topic of the
    default level. Give `encode` whenever the passages have vectors. The order of the documents
    makes no difference. `kept` holds groups of passages together, as `keeping` describes.
    """
    material = Material.of(table, passages)
    if not material.stems.nnz:
        return _without_topics(material, "across" if scope == "auto" else scope, codes)
    plain = Space.of(material.document, material.stems, material.vectors)
    chosen = scope_of(plain) if scope == "auto" else scope
    space = plain.across_documents() if chosen == "across" else plain.within_documents()
    assignment = assign(material, plain, space, communities, granularity, codes, encode)
    if kept is not None:
        assignment = keeping(assignment, kept[material.given], len(codes))
    levels = _levels(material, space, TermScorer(material, plain, encode), assignment, codes)
    finest = levels[1].topic[material.given]
    centres = Centres.of(material, plain, chosen, finest) if levels[1].topics else None
    return Discovery(chosen, levels, centres)


def _without_topics(material: Material, scope: Scope, codes: Sequence[Code]) -> Discovery:
    passages, documents = len(material.document), material.table.corpus.documents
    unused = [DiscoveredTopic(code.name, [], None, [], at) for at, code in enumerate(codes)]
    arrays = (np.full(passages, NO_TOPIC), np.zeros(passages), np.full(documents, NO_TOPIC))
    return Discovery(scope, {at: TopicLevel([] if at else unused, *arrays) for at in LEVELS})


def _levels(
    material: Material,
    space: Space,
    scorer: TermScorer,
    assignment: Assignment,
    codes: Sequence[Code],
) -> dict[int, TopicLevel]:
    table = material.table
    levels: dict[int, TopicLevel] = {}
    above = np.full(len(space), NO_TOPIC)
    for level, found in zip(LEVELS, assignment, strict=True):
        own_codes = () if level else codes
        order, topic, main = _largest_first(space, found, len(own_codes))
        fit = fit_of(space, topic)
        choices = scorer.choices(topic, len(order))
        uncoded = [
            own for own, former in zip(choices, order, strict=True) if former >= len(own_codes)
        ]
        labels = iter(labels_of(table, uncoded, [code.name for code in own_codes]))
        topics = []
        for number, former in enumerate(order):
            members = np.flatnonzero(topic == number)
            code = former if former < len(own_codes) else None
            exemplars = exemplars_of(space, members, fit, material.original)
            topics.append(
                DiscoveredTopic(
                    label=next(labels) if code is None else codes[code].name,
                    terms=[table.text(term) for term in listed_terms(table, choices[number])],
                    parent=int(above[members[0]]) if levels and len(members) else None,
                    exemplars=material.given[exemplars].tolist(),
                    code=code,
                )
            )
        levels[level] = TopicLevel(
            topics, material.by_passage(topic), material.by_passage(fit), material.by_document(main)
        )
        above = topic
    return levels


def _largest_first(space: Space, topic: Ints, codes: int) -> tuple[list[int], Ints, Ints]:
    """The topics in their new order, then each passage's and each document's by its new number."""
    count = max(int(topic.max()) + 1, codes, 1)
    by_topic = grouping(topic, space.size, count)
    stems = grouping(space.document) @ by_topic.T
    main = np.where(stems.sum(axis=1) > 0, stems.argmax(axis=1), NO_TOPIC)
    share = np.bincount(topic[topic != NO_TOPIC], space.share[topic != NO_TOPIC], count)
    order = [
        at for at in np.argsort(-share.round(6), kind="stable").tolist() if share[at] or at < codes
    ]
    place = np.full(count, NO_TOPIC)
    place[order] = np.arange(len(order))
    return order, looked_up(place, topic), looked_up(place, main)
