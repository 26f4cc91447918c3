"""What every question takes: which of a collection's documents count."""

from typing import Annotated

from pydantic import Field

from themegraph.errors import advised
from themegraph.model.document import Value
from themegraph.model.http import Paging

Day = Annotated[
    str,
    Field(pattern=r"^[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?$"),
    advised("give a year, a month or a day, such as 2024, 2024-03 or 2024-03-31"),
]
_Condition = Annotated[
    str,
    Field(pattern=r"[<>=]", max_length=1000),
    advised("give a key, a sign and a value, such as site=north or stars>=4"),
]
Conditions = Annotated[list[_Condition], Field(max_length=50)]
Words = Annotated[str, Field(min_length=1, max_length=1000)]


class Narrowing(Value):
    """Which of a collection's documents count."""

    since: Day | None = None
    """Only documents dated in or after this year, month or day."""
    until: Day | None = None
    """Only documents dated in or before this year, month or day."""
    where: Conditions = []
    """Only documents with this metadata: key=value, or with !=, <, <=, > or >=. All must hold,
    but several key=value on one key are alternatives."""

    @property
    def narrows(self) -> bool:
        """Whether any document may be left out."""
        return bool(self.since or self.until or self.where)


class Listing(Paging, Narrowing):
    """A page of a list about the documents that count."""
