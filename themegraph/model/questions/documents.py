"""The list of a collection's documents."""

from pydantic import Field, field_validator

from themegraph.model.http import Page
from themegraph.model.questions.narrowing import Listing, Words
from themegraph.model.records import DocumentInfo

SORTS = ("id", "name", "date", "words")
BY_METADATA = "metadata."


class DocumentListing(Listing):
    """A page of the documents that count."""

    name: Words | None = None
    """Only those whose id or title holds this, in any case."""
    sort: str = Field("id", max_length=1000)
    """id, name (the title, or else the id, with 2 before 10), date, words, or metadata.KEY.
    Documents without the value come last."""
    descending: bool = False
    openings: bool = False
    """Give the start of each short text, such as a table's row."""

    @property
    def by_id(self) -> bool:
        """Whether the documents come in the order in which they are stored."""
        return self.sort == "id" and not self.descending

    @field_validator("sort")
    @classmethod
    def _check_sort(cls, sort: str) -> str:
        if sort not in SORTS and not sort.startswith(BY_METADATA):
            raise ValueError(f"give {', '.join(SORTS)} or {BY_METADATA}KEY")
        return sort


class DocumentPage(Page[DocumentInfo]):
    """Some of a collection's documents."""

    total: int
    """How many there are on all the pages."""
