"""A summary of a collection, or of one document at another length."""

from pydantic import Field

from themegraph.model.document import Value
from themegraph.model.options import DEFAULT_SUMMARY_WORDS, MAX_COUNT
from themegraph.model.questions.citations import Hit
from themegraph.model.questions.narrowing import Narrowing, Words
from themegraph.model.questions.topics import TopicId


class Digest(Narrowing):
    """What to summarise: the collection, a topic, or what it says on a question."""

    q: Words | None = None
    """Summarise what the documents say about these words, or on this question."""
    topic: TopicId | None = None
    """Summarise this topic."""
    words: int = Field(2 * DEFAULT_SUMMARY_WORDS, ge=1, le=5000)
    """The most words in the summary."""


class CitedSentence(Hit):
    """A sentence of a summary across documents."""

    topic: int | None = None
    """The topic of the passage that it is from."""
    topic_label: str | None = None


class SummaryLength(Value):
    """How long one document's summary may be."""

    words: int | None = Field(None, ge=1, le=MAX_COUNT)
    """The most words."""
    sentences: int | None = Field(None, ge=1, le=10_000)
    """The most sentences."""
