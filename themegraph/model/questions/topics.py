"""A collection's topics."""

from typing import Annotated

from pydantic import Field

from themegraph.model.document import Value
from themegraph.model.http import Page, Reply
from themegraph.model.questions.citations import Citation

TopicId = Annotated[int, Field(ge=0, le=2**31)]


class TopicSetting(Value):
    granularity: float = Field(ge=-5, le=5)
    """Above 0 gives more and finer topics, below 0 fewer."""


class Topic(Reply):
    id: int
    label: str
    terms: list[str]
    segments: int
    document_ids: list[str]
    """The documents whose main topic this is."""
    passages: list[Citation]
    browser_url: str | None = None


class Topics(Page[Topic]):
    stale: bool
    """Whether the collection has changed since. A worker will refresh the topics shortly."""
    granularity: float
