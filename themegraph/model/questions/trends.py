"""How the use of terms and topics changes over time."""

from typing import Annotated, Literal

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Narrowing, Words
from themegraph.model.questions.topics import TopicId

Interval = Literal["decade", "year", "quarter", "month", "week", "day"]


class Trend(Narrowing):
    """What to follow, and in periods of what length."""

    term: Annotated[list[Words], Field(max_length=10)] = []
    """A term to follow. With no term or topic, the largest topics are followed."""
    topic: Annotated[list[TopicId], Field(max_length=20)] = []
    """A topic to follow."""
    interval: Interval | None = None
    """The length of a period. Chosen to suit the dates when left out."""


class Series(Reply):
    """One term or topic. Each list is by period, and a rate is null where there is no text."""

    name: str
    topic: int | None
    documents: list[int]
    """Those that mention the term, or that have a passage in the topic."""
    share: list[float | None]
    """Those documents as a share of the period's, from 0 to 1."""
    text_share: list[float | None] | None = None
    """For a topic: how much of the period's average document is on it, from 0 to 1."""
    mentions: list[int] | None = None
    """A topic has none."""
    mentions_per_10k_words: list[float | None] | None = None
    passage: Citation | None


class Trends(Reply):
    """Terms and topics, period by period."""

    interval: Interval
    periods: list[str]
    """As 1990s, 1994, 1994-Q3, 1994-07, 1994-W27 or 1994-07-04."""
    documents: list[int]
    """All the documents of each period."""
    words: list[int]
    """All the words of each period."""
    undated: int
    """The documents that are left out, having no date as exact as the periods."""
    series: list[Series]
    warnings: list[str]
    """Such as that no document mentions a term."""
