"""One document's word graph, and why a word or a keyphrase ranks as it does."""

from typing import Any, Literal

from pydantic import Field

from themegraph.model.analysis import Keyword
from themegraph.model.document import Span, Value
from themegraph.model.http import Reply
from themegraph.model.questions.citations import Citation


class GraphSize(Value):
    """How much of a document's graph to give."""

    words: int = Field(100, ge=1, le=100_000)
    """The most words, by ThemeRank."""


class Inflow(Reply):
    """A word that adds to another's ThemeRank."""

    word: str
    count: int
    isf: int
    weight: float
    """count / isf."""
    sentences: list[Span]
    """Those that hold both words."""


class Explanation(Reply):
    """Why a word ranks as it does."""

    word: str
    themerank: float
    """The sum of the weights of `flows`."""
    isf: int
    flows: list[Inflow]
    sentences: list[Citation]
    """The sentences that hold the word."""


class PhraseExplanation(Reply):
    """What a document makes of one of its keyphrases, which is most of why it ranks."""

    text: str
    rank: int
    """1 for the best keyphrase."""
    score: float
    """Its odds against the best keyphrase."""
    mentions: int
    segments: int
    """How many segments mention it."""
    first_sentence: int
    """The sentence that first mentions it, from 1."""
    words: list[Keyword]
    """Those of its words that are not stop words."""
    sentences: list[Citation]
    """All the sentences that mention it."""


class WordNode(Reply):
    """A word of a document's graph."""

    name: str
    isf: int
    themerank: float
    theme: int | None


class WordLink(Reply):
    """An edge of a document's graph."""

    type: Literal["THEME_FLOWS", "CO_OCCURS"]
    source: str
    target: str
    weight: float
    count: int | None

    @property
    def properties(self) -> dict[str, Any]:
        """Its properties, as the relationship in Neo4j has them."""
        return self.model_dump(include={"weight", "count"}, exclude_none=True)


class Graph(Reply):
    """A document's highest-ranking words, and the edges among them."""

    nodes: list[WordNode]
    edges: list[WordLink]
    browser_url: str | None = None
    """Opens it in Neo4j Browser. Only for keys that see every collection."""

    def to_networkx(self) -> Any:
        """A `networkx.MultiDiGraph` whose edge keys are the relationship types."""
        import networkx

        graph = networkx.MultiDiGraph()
        graph.add_nodes_from((word.name, word.model_dump(exclude_none=True)) for word in self.nodes)
        graph.add_edges_from((e.source, e.target, e.type, e.properties) for e in self.edges)
        return graph

    def to_py2neo(self) -> Any:
        """A `py2neo.Subgraph` of Word nodes, bound to no database; None if there are no words."""
        from py2neo import Node, Relationship, Subgraph

        nodes = {word.name: Node("Word", **word.model_dump()) for word in self.nodes}
        edges = [
            Relationship(nodes[e.source], e.type, nodes[e.target], **e.properties)
            for e in self.edges
        ]
        return Subgraph(nodes.values(), edges) if nodes else None
