"""What sets one group of documents apart from another."""

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.questions.narrowing import Conditions, Day, Narrowing
from themegraph.model.questions.terms import RankedTerm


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

    @property
    def other(self) -> Narrowing:
        """The narrowing of the other group."""
        return Narrowing(since=self.other_since, until=self.other_until, where=self.other_where)


class ContrastedTerm(RankedTerm):
    """A term that sets a group apart, counted in that group."""

    other_documents: int
    """How many documents of the opposite group mention it."""
    other_mentions: int
    sure: bool
    """Whether chance hardly explains the gap, given how many terms are tested."""


class Group(Reply):
    """One side of a comparison."""

    documents: int
    """All of its documents."""
    words: int
    terms: list[ContrastedTerm]
    """What sets it apart from the other group."""


class Comparison(Reply):
    """Two groups of documents, each against the other."""

    group: Group
    other: Group
