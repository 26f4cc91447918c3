"""Topics against metadata, against time, and against each other.

A topic's share of some documents is how much of their average is on it. Each document counts once,
and is divided among its topics by words. For short texts that is simply the share of the texts.
"""

from typing import Literal

from themegraph.model.http import Page, Reply
from themegraph.model.questions.narrowing import Day, Listing, Narrowing, Words
from themegraph.model.questions.topics import AtLevel


class ByKey(AtLevel, Narrowing):
    """The metadata to break the topics down by."""

    key: Words
    """A metadata key, such as stars or party."""


class TopicByGroup(Reply):
    """One topic. Its lists are by group."""

    topic: int
    label: str
    documents: list[int]
    """Those that have a passage in the topic."""
    share: list[float]
    """How much of the group is on the topic, from 0 to 1."""
    rest_share: list[float]
    """The same for all the other documents that have a value."""
    difference: list[Literal["more", "less", "usual"]]
    """It is usual unless chance hardly explains the gap between those two shares."""
    mean: float | None
    """For a number: its mean over the documents, each weighed by how much is on the topic."""


class Breakdown(Reply):
    """Topics by the values of one metadata key."""

    key: str
    groups: list[str]
    """The values: numbers in order, and others the commonest first."""
    documents: list[int]
    """All the documents of each group."""
    more_groups: int
    """How many rarer values there are. They count towards the means."""
    missing: int
    """The documents that have no value."""
    mean: float | None
    """For a number: its mean over all the documents that have one."""
    topics: list[TopicByGroup]
    stale: bool = False
    """Whether the collection has changed since the topics were found."""


class TwoPeriods(AtLevel, Narrowing):
    """An earlier and a later period."""

    split: Day | None = None
    """The year, month or day that opens the later period. By default it halves the documents."""


class TopicChange(Reply):
    """One topic's share of the earlier documents and of the later ones."""

    topic: int
    label: str
    earlier: float
    later: float
    z: float
    """The change, in standard errors."""
    direction: Literal["rising", "falling", "steady"]
    """It is steady unless chance hardly explains the change, given how many topics are tested."""


class TopicChanges(Reply):
    """The topics, from the most surely rising to the most surely falling."""

    split: str | None
    """The first day of the later period. Null if the dates do not make two periods."""
    earlier: int
    """The documents before it."""
    later: int
    undated: int
    """The documents that are left out, since their date lies in neither period."""
    items: list[TopicChange]
    stale: bool = False
    """Whether the collection has changed since the topics were found."""


class PairListing(AtLevel, Listing):
    """A page of the pairs of topics at one level."""


class TopicPair(Reply):
    """Two topics that documents tend to have together."""

    topics: tuple[int, int]
    labels: tuple[str, str]
    documents: int
    """Those that have a passage in each."""
    lift: float
    """How many times more those are than if the two had nothing to do with each other."""
    correlation: float
    """Pearson's, between the two topics' shares of each document."""


class TopicPairs(Page[TopicPair]):
    """The pairs, the most strongly correlated first."""

    stale: bool = False
    """Whether the collection has changed since the topics were found."""
