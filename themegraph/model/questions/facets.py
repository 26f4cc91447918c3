"""What a collection can be narrowed by."""

from pydantic import Field

from themegraph.model.http import Page, Reply
from themegraph.model.questions.narrowing import Listing


class FacetListing(Listing):
    """A page of the metadata keys."""

    values: int = Field(20, ge=0, le=1000)
    """The most values to give for each key."""


class FacetValue(Reply):
    """One value of a metadata key, or one period."""

    value: str
    documents: int


class Facet(Reply):
    """One metadata key."""

    key: str
    documents: int
    """How many have the key."""
    distinct: int
    """How many different values it has."""
    values: list[FacetValue]
    """The commonest first."""
    min: float | str | None
    """The range, if most values are numbers or all are dates."""
    max: float | str | None


class Facets(Page[Facet]):
    """The metadata keys, the commonest first, and the range of the documents' dates."""

    documents: int
    undated: int
    first_date: str | None
    last_date: str | None
    periods: list[FacetValue] = []
    """The years or months that have documents, in order, as `since` and `until` take them."""
