"""What a collection can be narrowed by."""

from themegraph.model.http import Page, Reply


class FacetValue(Reply):
    """One value of a metadata key."""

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
    """The commonest, up to 20."""
    min: float | str | None
    """The range, if most values are numbers or all are dates."""
    max: float | str | None


class Facets(Page[Facet]):
    """The metadata keys, the commonest first, and the range of the documents' dates."""

    documents: int
    undated: int
    first_date: str | None
    last_date: str | None
