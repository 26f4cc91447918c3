"""How two terms connect."""

from pydantic import Field

from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.narrowing import Narrowing, Words


class Connection(Narrowing):
    source: Words = Field(alias="from")
    """The term to start from."""
    target: Words = Field(alias="to")
    """The term to reach."""


class Step(Reply):
    source: str
    target: str
    strength: float
    evidence: Citation


class TermPath(Reply):
    terms: list[str]
    """Empty when the two terms do not connect."""
    steps: list[Step]
