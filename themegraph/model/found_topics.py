"""What `themegraph.topics` returns: the topics of some documents, found with no server."""

from typing import Any, Literal

from pydantic import PrivateAttr

from themegraph.errors import InputError
from themegraph.model.display import html_views
from themegraph.model.document import Value


class Example(Value):
    """A passage that is typical of a topic, word for word."""

    row: int
    """The place of its document among those given, from 0."""
    start: int
    end: int
    text: str


class LocalTopic(Value):
    """One topic. No two share an id, even at different levels."""

    id: int
    label: str
    terms: list[str]
    """The words and phrases that set it apart, best first."""
    parent: int | None
    """The id of the topic that it is part of, at the next coarser level."""
    documents: int
    """How many documents have it as their main topic."""
    passages: int
    examples: list[Example]


class PlacedPassage(Value):
    """A stretch of a document, and the id of its topic at each level. It may have none."""

    start: int
    end: int
    topics: dict[int, int]
    """By level."""
    fit: float
    """How typical it is of its topic at the default level, from 0 to 1."""


class TopicRow(Value):
    """What became of one of the documents given."""

    id: str | None = None
    topics: dict[int, int] = {}
    """By level: the id of its main topic, which has most of its words."""
    passages: list[PlacedPassage] = []
    error: str | None = None
    """Why it could not be read."""


class FoundTopics(Value):
    """Three nested levels of topics, and the place of each document among them."""

    scope: Literal["across", "within"]
    """Whether the topics sort whole documents by subject, or are the parts within each."""
    encoder: str | None
    """The sentence encoder that was used, or None for words alone."""
    levels: dict[int, list[LocalTopic]]
    """The topics of the coarser level -1, the default 0 and the finer 1, largest first."""
    rows: list[TopicRow]
    """One for each document given, in order."""
    _index: Any = PrivateAttr(None)

    @property
    def topics(self) -> list[LocalTopic]:
        """The topics of the default level, largest first."""
        return self.levels[0]

    @property
    def left_out(self) -> int:
        """How many documents were read, but fit no topic."""
        return sum(not row.topics and not row.error for row in self.rows)

    @property
    def errors(self) -> int:
        """How many documents could not be read."""
        return sum(row.error is not None for row in self.rows)

    def with_index(self, index: object) -> "FoundTopics":
        """Return a copy whose frames have this pandas index, so that they join to their source."""
        copy = self.model_copy()
        copy._index = index
        return copy

    def to_pandas(self, level: int = 0) -> Any:
        """Return a DataFrame with a row for each document: `topic`, `label` and `error`.

        `topic` is the id of its main topic, or missing. If the documents came in a Series or a
        DataFrame the index is theirs, so `frame.join(found.to_pandas())` lines up.
        """
        labels = self._labels(level)
        topics = [row.topics.get(level) for row in self.rows]
        columns = {
            "topic": _pandas().array(topics, "Int64"),
            "label": list(map(labels.get, topics)),
            "error": [row.error for row in self.rows],
        }
        return _pandas().DataFrame(columns, self._index)

    def passages_to_pandas(self, level: int = 0) -> Any:
        """Return a DataFrame with a row for each passage.

        Its columns are `row` (the document's place, from 0), `start`, `end`, `topic` and `label`.
        """
        labels = self._labels(level)
        records = [
            (number, passage.start, passage.end, topic, labels.get(topic))
            for number, row in enumerate(self.rows)
            for passage in row.passages
            for topic in [passage.topics.get(level)]
        ]
        frame = _pandas().DataFrame(records, columns=["row", "start", "end", "topic", "label"])
        return frame.astype({"topic": "Int64"})

    def describe(self) -> str:
        """Say in a few sentences how the topics were found, and what was left out."""
        means = "meaning and words" if self.encoder else "words alone"
        parts = [f"Topics {self.scope} documents, by {means}. Documents: {len(self.rows):,}."]
        if self.left_out:
            parts.append(f"In no topic: {self.left_out:,}.")
        if self.errors:
            parts.append(f"Not readable: {self.errors:,}.")
        return " ".join(parts)

    def _labels(self, level: int) -> dict[int | None, str]:
        if level not in self.levels:
            raise InputError("invalid_option", "Give level as -1, 0 or 1.")
        return {topic.id: topic.label for topic in self.levels[level]}

    def __repr__(self) -> str:
        lines = (
            f"{one.id:3}  {one.label} (documents: {one.documents:,}, passages: {one.passages:,})"
            for one in self.topics
        )
        return "\n".join([self.describe(), *lines])

    __str__ = __repr__

    def _repr_html_(self) -> str:
        """How a notebook shows it."""
        return html_views["FoundTopics"](self)


def _pandas() -> Any:
    try:
        import pandas
    except ImportError:
        raise InputError("no_pandas", "This needs pandas. Run `pip install pandas`.") from None
    return pandas
