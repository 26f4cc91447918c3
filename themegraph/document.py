"""A Document: a text, and what a reader found out about its layout.

Every offset counts code points in `Document.text`.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

MAX_FILE_BYTES = 128 * 2**20
MAX_WORDS = 2_500_000
MAX_CHARACTERS = 25_000_000

Span = tuple[int, int]
Metadata = dict[str, JsonValue]
DocumentId = Annotated[str, Field(min_length=1, max_length=1000)]


class Value(BaseModel):
    """A frozen record. Unknown fields are refused, so that a misspelt one cannot pass unseen."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


class Block(Value):
    """A paragraph, a heading, or an aside, which stays in the text and out of the results."""

    start: int
    end: int
    kind: Literal["paragraph", "heading", "aside"] = "paragraph"
    level: int = 0
    """A heading's depth, from 1. The document's own title has 0."""
    speaker: str | None = None


class Cue(Value):
    """When the text from `offset` on is spoken, in seconds."""

    offset: int
    start: float
    end: float


class Structure(Value):
    """The layout of a text. Each list is in reading order, and its items do not overlap."""

    blocks: list[Block]
    muted: list[Span] = []
    """Stretches inside blocks that analysis skips: speaker labels, timestamps, citation marks."""
    pages: list[int] = []
    """The offset at which each page starts."""
    cues: list[Cue] = []


class Document(Value):
    """One text to analyse."""

    text: str
    id: DocumentId | None = None
    title: str | None = None
    language: str | None = None
    date: str | None = None
    """ISO 8601: a year, a month or a day."""
    metadata: Metadata = {}
    structure: Structure | None = None
    """Left out, it is inferred from the text."""
    warnings: list[str] = []
