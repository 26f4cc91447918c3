"""The questions across documents. Their fields are query parameters, keywords and CLI options."""

from typing import Annotated, Literal

from pydantic import Field

from themegraph.client.wire import Paging
from themegraph.document import Value
from themegraph.options import DEFAULT_SUMMARY_WORDS, MAX_COUNT

Day = Annotated[str, Field(pattern=r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$")]
Condition = Annotated[str, Field(pattern=r"^[^=]+=", max_length=1000)]
Conditions = Annotated[list[Condition], Field(max_length=50)]
Words = Annotated[str, Field(min_length=1, max_length=1000)]
TopicId = Annotated[int, Field(ge=0, le=2**31)]
ExportFormat = Literal[
    "jsonl", "segments", "graphml", "gexf", "quotes-csv", "documents-csv", "html"
]


class Narrowing(Value):
    """Which of a collection's documents count."""

    since: Day | None = None
    """Only documents dated in or after this year, month or day."""
    until: Day | None = None
    """Only documents dated in or before this year, month or day."""
    where: Conditions = []
    """Only documents with this metadata, as key=value. Values of one key are alternatives."""


class Listing(Paging, Narrowing):
    pass


class Search(Listing):
    q: Words
    """The words to look for. Punctuation and AND are plain text."""
    words: int = Field(60, ge=1, le=MAX_COUNT)
    """About how many words of each segment to quote."""


class Connection(Narrowing):
    source: Words = Field(alias="from")
    """The term to start from."""
    target: Words = Field(alias="to")
    """The term to reach."""


class Digest(Narrowing):
    q: Words | None = None
    """Summarise what the documents say about these words."""
    topic: TopicId | None = None
    """Summarise this topic."""
    words: int = Field(2 * DEFAULT_SUMMARY_WORDS, ge=1, le=5000)
    """The most words in the summary."""


class Trend(Narrowing):
    term: Annotated[list[Words], Field(max_length=10)] = []
    """A term to follow. With no term or topic, the largest topics are followed."""
    topic: Annotated[list[TopicId], Field(max_length=20)] = []
    """A topic to follow."""
    interval: Literal["year", "month", "day"] | None = None
    """The length of a period. Chosen to suit the dates when left out."""


class Contrast(Narrowing):
    """The narrowed documents against others: all the rest, unless those are narrowed too."""

    other_since: Day | None = None
    """As since, for the other group."""
    other_until: Day | None = None
    """As until, for the other group."""
    other_where: Conditions = []
    """As where, for the other group."""
    limit: int = Field(15, ge=1, le=100)
    """The most terms for each group."""


class Export(Narrowing):
    format: ExportFormat = "jsonl"
    """jsonl is read back by ingest; segments feeds a retrieval index; graphml and gexf are for
    Gephi; quotes-csv and documents-csv list each topic's quotes and documents; html is a
    report in one file."""
    cursor: str | None = Field(None, pattern=r"^[0-9]{1,18}-[0-9]{1,18}$")
    """For segments: only what changed since the export whose last line gave this cursor."""


class SummaryLength(Value):
    words: int | None = Field(None, ge=1, le=MAX_COUNT)
    """The most words."""
    sentences: int | None = Field(None, ge=1, le=10_000)
    """The most sentences."""


class GraphSize(Value):
    words: int = Field(100, ge=1, le=100_000)
    """The most words, by ThemeRank."""


class TopicSetting(Value):
    granularity: float = Field(ge=-5, le=5)
    """Above 0 gives more and finer topics, below 0 fewer."""
