"""Finding passages by their words, and documents by their likeness to one."""

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.options import MAX_COUNT
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Listing, Words


class Search(Listing):
    """What to look for."""

    q: Words
    """The words to look for. Every hit mentions those in double quotes as a term. Any other
    punctuation, and AND, is plain text."""
    words: int = Field(60, ge=1, le=MAX_COUNT)
    """About how many words of each segment to quote."""


class SimilarDocument(Reply):
    """A document that is like another. Its score is from 0 to 1."""

    document_id: str
    title: str | None
    score: float
    shared_terms: list[str]
    passage: Citation
