"""What every question takes: which of a collection's documents count."""

from typing import Annotated

from pydantic import Field

from themegraph.model.document import Value
from themegraph.model.http import Paging

Day = Annotated[str, Field(pattern=r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$")]
Condition = Annotated[str, Field(pattern=r"^[^=]+=", max_length=1000)]
Conditions = Annotated[list[Condition], Field(max_length=50)]
Words = Annotated[str, Field(min_length=1, max_length=1000)]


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
