"""From a Discovery, which is arrays, to the value that `themegraph.topics` returns."""

from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Ints
from themegraph.collection.passages import Cut
from themegraph.collection.topics.discovery import NO_TOPIC, Discovery
from themegraph.errors import ThemegraphError
from themegraph.model.found_topics import Example, FoundTopics, LocalTopic, PlacedPassage, TopicRow
from themegraph.model.word_index import WordIndex

ID_ORDER = (0, -1, 1)  # the levels, so that the ids which people see most are the smallest


class CutDocument(NamedTuple):
    """A document that was read and cut into passages."""

    text: str
    language: str
    words: WordIndex
    cuts: list[Cut]


def found_topics(
    ids: Sequence[str | None],
    read: Sequence[CutDocument | ThemegraphError],
    discovery: Discovery,
    encoder: str | None,
) -> FoundTopics:
    """Put a discovery's numbers back with the rows that they came from."""
    levels = discovery.levels
    sizes = (len(levels[level].topics) for level in ID_ORDER)
    first_id = dict(zip(ID_ORDER, accumulate(sizes, initial=0), strict=False))
    passages = [
        (row, one.text, cut)
        for row, one in enumerate(read)
        if isinstance(one, CutDocument)
        for cut in one.cuts
    ]

    def example(passage: int) -> Example:
        row, text, cut = passages[passage]
        quoted = text[cut.start : cut.end].rstrip()
        return Example(row=row, start=cut.start, end=cut.start + len(quoted), text=quoted)

    def topics_at(level: int) -> list[LocalTopic]:
        own = levels[level]
        documents, members = (_sizes(topic, len(own.topics)) for topic in (own.main, own.topic))
        return [
            LocalTopic(
                id=first_id[level] + number,
                label=topic.label,
                terms=topic.terms,
                parent=None if topic.parent is None else first_id[level - 1] + topic.parent,
                documents=documents[number],
                passages=members[number],
                examples=list(map(example, topic.exemplars)),
            )
            for number, topic in enumerate(own.topics)
        ]

    def by_level(column: str, place: int) -> dict[int, int]:
        numbers = {level: int(getattr(own, column)[place]) for level, own in levels.items()}
        return {level: first_id[level] + at for level, at in numbers.items() if at != NO_TOPIC}

    rows, document, passage = [], count(), count()
    for name, one in zip(ids, read, strict=True):
        if isinstance(one, ThemegraphError):
            rows.append(TopicRow(id=name, error=one.message))
            continue
        placed = [
            PlacedPassage(
                start=cut.start, end=cut.end, topics=by_level("topic", at), fit=levels[0].fit[at]
            )
            for cut, at in zip(one.cuts, passage, strict=False)
        ]
        rows.append(TopicRow(id=name, topics=by_level("main", next(document)), passages=placed))
    return FoundTopics(
        scope=discovery.scope,
        encoder=encoder,
        levels={level: topics_at(level) for level in levels},
        rows=rows,
    )


def _sizes(topic: Ints, topics: int) -> list[int]:
    sizes: list[int] = np.bincount(topic[topic != NO_TOPIC], minlength=topics).tolist()
    return sizes
