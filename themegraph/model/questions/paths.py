"""How two terms connect."""

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Narrowing, Words


class Connection(Narrowing):
    """Two terms to connect."""

    source: Words = Field(alias="from")
    """The term to start from."""
    target: Words = Field(alias="to")
    """The term to reach."""


class ChainStep(Reply):
    """Two terms that share sentences."""

    source: str
    target: str
    strength: float
    """From 0 to 1: how much of the two terms' use is together."""
    shared_documents: int
    """How many documents have both in one sentence."""
    shared_sentences: int
    evidence: Citation


class Chain(Reply):
    """Terms, each of which shares sentences with the next."""

    terms: list[str]
    """Empty when the two terms do not connect."""
    steps: list[ChainStep]


class TermPath(Chain):
    """The best chain between two terms."""

    alternatives: list[Chain] = []
    """Up to two more, each through other terms."""
