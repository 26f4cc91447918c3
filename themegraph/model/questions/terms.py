"""A collection's keyphrases, and all that is known of one term."""

from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation, Hit


class CountedTerm(Reply):
    """A word or a phrase, counted in all the documents that the narrowing lets in."""

    term: str
    """Its base form. Looking this up, or `text`, gives the same counts."""
    text: str
    """As the documents mostly write it."""
    documents: int
    """How many documents mention it."""
    mentions: int


class RankedTerm(Reply):
    term: str
    text: str
    """As the documents spell it."""
    documents: int
    """How many documents it counts in."""
    score: float
    passage: Citation | None


class Neighbour(Reply):
    term: str
    weight: float
    """Summed over documents."""


class TermProfile(Reply):
    term: str
    documents: int
    """How many documents have it as a word of their graph, or as a keyphrase."""
    passages: list[Hit]
    """From the documents where it is most central."""
    neighbours: list[Neighbour]
    flows_in: list[Neighbour]
    flows_out: list[Neighbour]
