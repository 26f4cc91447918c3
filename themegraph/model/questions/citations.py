"""What every answer gives: passages that can be cited."""

from themegraph.model.analysis import Passage
from themegraph.model.document import Span
from themegraph.model.http import Reply


class Citation(Passage, Reply):
    """A passage and its source. Offsets count code points in the document's text."""

    document_id: str
    title: str | None
    date: str | None
    segment: int
    """The segment's place in the document, from 0."""
    label: str
    speaker: str | None
    text: str
    matches: list[Span]
    """Where the words asked about are."""


class Hit(Citation):
    """A cited passage in a ranking. A higher score is better."""

    score: float
