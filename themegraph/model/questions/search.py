"""Finding passages by their words and meaning, and documents by their likeness to one."""

from pydantic import Field

from themegraph.model.http import Page, Reply
from themegraph.model.options import MAX_COUNT
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.narrowing import Listing

LONGEST_QUERY = 4000  # characters: an abstract or an error report, and yet fit for a URL


class Search(Listing):
    """What to look for."""

    q: str = Field(min_length=1, max_length=LONGEST_QUERY)
    """Words, a question or an identifier. Every hit mentions the words in double quotes as a
    term. There is no other syntax."""
    words: int = Field(60, ge=1, le=MAX_COUNT)
    """About how many words of each passage to quote."""


class SearchHit(Hit):
    """A passage that a search found. Scores compare only within one search."""

    by_meaning: bool = False
    """Whether it was found by its meaning alone, and has none of the query's words."""


class SearchResults(Page[SearchHit]):
    """A page of hits, best first."""

    total: int
    """How many hits there are in all. The best 10,000 can be listed."""
    suggestion: str | None
    """The query with its misspelt words as the collection spells them, if it has any."""


class SimilarDocument(Reply):
    """A document that is like another. Its score is from 0 to 1."""

    document_id: str
    title: str | None
    score: float
    shared_terms: list[str]
    passage: Citation
