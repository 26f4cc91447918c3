"""How the use of terms and topics changes over time."""

from typing import Annotated, Literal

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import (
    Narrowing,
    Words,
)
from themegraph.model.questions.topics import TopicId

Interval = Literal["decade", "year", "quarter", "month", "week", "day"]


class Trend(Narrowing):
    term: Annotated[list[Words], Field(max_length=10)] = []
    """A term to follow. With no term or topic, the largest topics are followed."""
    topic: Annotated[list[TopicId], Field(max_length=20)] = []
    """A topic to follow."""
    interval: Literal["year", "month", "day"] | None = None
    """The length of a period. Chosen to suit the dates when left out."""


class Series(Reply):
    name: str
    topic: int | None
    documents: list[int]
    """By period."""
    passage: Citation | None


class Trends(Reply):
    periods: list[str]
    documents: list[int]
    """All the documents of each period, to turn counts into shares."""
    undated: int
    series: list[Series]
