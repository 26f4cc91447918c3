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


class Group(Reply):
    documents: int
    terms: list[RankedTerm]
    """What sets it apart from the other group."""


class Comparison(Reply):
    group: Group
    other: Group
