"""A collection's topics, and how users steer them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from themegraph.model.codebook import Phrase
from themegraph.model.document import Value
from themegraph.model.http import Page, Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Listing

TopicId = Annotated[int, Field(ge=0, le=2**31)]
Level = Annotated[int, Field(ge=-1, le=1)]
ScopeSetting = Literal["auto", "across", "within"]


class TopicSetting(Value):
    """How a collection's topics are found, for everyone. What is left out stays as it is."""

    granularity: float | None = Field(None, ge=-5, le=5)
    """Above 0 gives more and finer topics, below 0 fewer."""
    scope: ScopeSetting | None = None
    """Whether topics sort whole documents by subject (across), or are the parts within each."""

    @model_validator(mode="after")
    def _check_given(self) -> Self:
        if self.granularity is None and self.scope is None:
            raise ValueError("give granularity, scope or both")
        return self


class AtLevel(Value):
    """One of the three levels of topics."""

    level: Level = 0
    """-1 for coarser topics, 1 for finer ones."""


class TopicListing(AtLevel, Listing):
    """A page of the topics of one level."""

    parent: TopicId | None = None
    """Only the parts of this topic, which are one level finer than it."""
    document_ids: bool = True
    """False leaves out each topic's `document_ids`, which are long in a large collection."""


class Topic(Reply):
    """One topic. Its counts are among the documents that the narrowing lets in."""

    id: int
    label: str
    terms: list[str]
    level: int
    parent: int | None
    """The topic that it is part of, at the next coarser level."""
    code: bool
    """Whether it is a code of the codebook."""
    segments: int
    """The segments that have more words in this topic than in any other."""
    passage_count: int
    share: float
    """How much of the average document is on it, from 0 to 1."""
    document_count: int
    """How many documents have this as their main topic."""
    document_ids: list[str]
    """Those documents, unless the question left them out."""
    passages: list[Citation]
    """A few typical ones."""
    browser_url: str | None = None


class PassageCounts(Reply):
    """How many passages the topics were found among, and how many are in none of those listed."""

    total: int
    left_out: int
    """Those that fit no topic."""
    hidden: int
    """Those in a hidden topic."""


class Topics(Page[Topic]):
    """The topics of one level, largest first, and how they were found."""

    stale: bool
    """Whether the collection has changed since. A worker will refresh the topics shortly."""
    level: int
    granularity: float
    scope: Literal["across", "within"]
    """Whether these topics sort whole documents by subject, or are the parts within each."""
    scope_setting: ScopeSetting
    """With auto, the scope was chosen to suit the collection."""
    encoder: str | None
    """The sentence encoder that they were found with, or null for words alone."""
    passage_counts: PassageCounts
    documents_left_out: int
    """The documents that have no passage in any topic."""
    warnings: list[str]
    """Such as that the encoder could not be fetched."""

    def describe(self) -> str:
        """Say in a few sentences how the topics were found, and what is in none of them."""
        kinds = {
            "across": "sort whole documents by subject",
            "within": "are parts within documents",
        }
        means = "meaning and words" if self.encoder else "words alone"
        chosen = "as suits this collection" if self.scope_setting == "auto" else "as was asked"
        parts = [f"These topics {kinds[self.scope]}, {chosen}, and go by {means}."]
        counts = self.passage_counts
        if counts.left_out:
            parts.append(f"Passages that fit no topic: {counts.left_out:,} of {counts.total:,}.")
        if counts.hidden:
            parts.append(f"Passages in hidden topics: {counts.hidden:,}.")
        return " ".join(parts)


class PassageTopic(Reply):
    """One passage of a document."""

    start: int
    end: int
    topic: int | None
    """Null if it fits no topic, is in a hidden one, or has not been given one yet."""


class TopicEdit(Value):
    """Changes to one topic. What is left out stays as it is."""

    label: Phrase | None = None
    """Your own label. Null brings back the one that was found."""
    hidden: bool = False
    """Whether it is left out of lists, counts and exports, with its parts."""
    merged_into: TopicId | None = None
    """The topic of the same level that it counts as. Null makes it a topic of its own again."""


class EditedTopic(Reply, TopicEdit):
    """All that users have changed about one topic."""

    id: int
    found_label: str | None
    """The label that was found for it. Null while the collection has no such topic."""
