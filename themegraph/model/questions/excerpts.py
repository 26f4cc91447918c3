"""Reading a document a little at a time: its outline, and stretches of its text."""

from pydantic import Field

from themegraph.model.analysis import Segment
from themegraph.model.document import MAX_CHARACTERS, Value
from themegraph.model.http import Page, Reply
from themegraph.model.questions.citations import Citation


class OutlineEntry(Segment, Reply):
    """One segment of a document."""

    segment: int
    """Its place in the document, from 0."""


class Outline(Page[OutlineEntry]):
    """A document's segments, in order."""

    document_id: str
    title: str | None
    segments: int
    """How many it has in all."""


class Stretch(Value):
    """Which of a document's text to read. With no segment or offset, it is all of it."""

    segment: int | None = Field(None, ge=0)
    """Read this segment, as a citation or the outline numbers it."""
    start: int | None = Field(None, ge=0)
    """Read from this offset, in characters."""
    end: int | None = Field(None, ge=1)
    """Read up to this offset."""
    characters: int = Field(10_000, ge=1, le=MAX_CHARACTERS)
    """The most characters on a page."""
    cursor: str | None = Field(None, max_length=8000)
    """The `next` of the page before."""
    markdown: bool = False
    """Put back the code fences and link targets of a Markdown file."""


class Excerpt(Citation):
    """A stretch of a document's text. Its segment, label and headings are those at its start."""

    headings: list[str]
    next: str | None
    """Send it back as `cursor` for the rest of what was asked for."""
