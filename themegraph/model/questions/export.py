"""A collection as a file."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from themegraph.errors import advised
from themegraph.model.questions.narrowing import Narrowing, Words

ExportFormat = Literal[
    "jsonl",
    "segments",
    "graphml",
    "gexf",
    "quotes-csv",
    "documents-csv",
    "topics-csv",
    "breakdown-csv",
    "pairs-csv",
    "html",
]
_Cursor = Annotated[
    str,
    Field(pattern=r"^[0-9]{1,18}-[0-9]{1,18}(-[0-9a-f]{8})?$"),
    advised("give the cursor from the last line of an earlier export"),
]


class Export(Narrowing):
    """Which file to write."""

    format: ExportFormat = "jsonl"
    """jsonl is read back by ingest; segments feeds a retrieval index; graphml and gexf are for
    Gephi; quotes-csv and documents-csv list each topic's quotes and documents; topics-csv has every
    level, and what is rising; breakdown-csv has topics by metadata; pairs-csv has topics that occur
    together; html is a report in one file."""
    cursor: _Cursor | None = None
    """For segments: only what changed since the export whose last line gave this cursor."""
    vectors: bool = False
    """For segments: give each its vector, by the collection's sentence encoder."""
    mean: Words | None = None
    """For html: the metadata key whose mean each topic gets. By default it is a rating."""
    by: Words | None = None
    """For html: the metadata key whose groups are compared. By default those that differ most."""

    @model_validator(mode="after")
    def _check_report(self) -> Self:
        if (self.mean or self.by) and self.format != "html":
            raise ValueError("mean and by go only with format=html")
        return self
