"""A collection's keyphrases, and all that is known of one term."""

from themegraph.model.http import Page, Reply
from themegraph.model.questions.citations import Citation, Hit
from themegraph.model.questions.narrowing import Listing, Words
from themegraph.model.questions.trends import Trends


class CountedTerm(Reply):
    """A word or a phrase, counted in all the documents that the narrowing lets in."""

    term: str
    """Its base form. Looking this up, or `text`, gives the same counts."""
    text: str
    """As the documents mostly write it."""
    documents: int
    """How many documents mention it."""
    mentions: int


class RankedTerm(CountedTerm):
    """A term in a ranking, with a sentence that shows it."""

    score: float
    passage: Citation | None


class Keyterm(RankedTerm):
    """A keyphrase of a collection."""

    keyphrase_of: int
    """How many documents have it among their own keyphrases."""


class Neighbour(CountedTerm):
    """A term that shares sentences with another more often than chance would have it."""

    shared_sentences: int
    weight: float
    """The strength of that evidence."""


class Flow(Reply):
    """A word at the other end of a term's THEME_FLOWS."""

    term: str
    weight: float
    """Summed over documents."""


class TermWording(Reply):
    """One of the ways of writing a term that were counted."""

    text: str
    mentions: int


class TermProfile(CountedTerm):
    """All that is known of one term."""

    wordings: list[TermWording]
    """The commonest first, up to 20."""
    trend: Trends
    passages: list[Hit]
    """From the documents that dwell on it most."""
    neighbours: list[Neighbour]
    flows_in: list[Flow] = []
    flows_out: list[Flow] = []


class MentionListing(Listing):
    """A page of a term's mentions."""

    beside: Words | None = None
    """Another term. Only the first mention in each sentence that the two share is listed."""


class TermMentions(Page[Citation]):
    """A term in context: each mention with the words around it, by date and then by document."""

    documents: int
    mentions: int
