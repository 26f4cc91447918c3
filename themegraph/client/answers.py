"""The answers to questions across documents. Each leads back to passages that can be cited."""

from typing import Any, Literal

from themegraph.analysis import Passage
from themegraph.client.wire import Page, Reply
from themegraph.document import Span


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
    score: float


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


class SimilarDocument(Reply):
    document_id: str
    title: str | None
    score: float
    shared_terms: list[str]
    passage: Citation


class Topic(Reply):
    id: int
    label: str
    terms: list[str]
    segments: int
    document_ids: list[str]
    """The documents whose main topic this is."""
    passages: list[Citation]
    browser_url: str | None = None


class Topics(Page[Topic]):
    stale: bool
    """Whether the collection has changed since. A worker will refresh the topics shortly."""
    granularity: float


class Step(Reply):
    source: str
    target: str
    strength: float
    evidence: Citation


class Path(Reply):
    terms: list[str]
    """Empty when the two terms do not connect."""
    steps: list[Step]


class Series(Reply):
    name: str
    topic: int | None
    documents: list[int]
    """By period."""
    passage: Citation | None


class Trends(Reply):
    periods: list[str]
    documents: list[int]
    """All the documents of each period, to turn counts into shares."""
    undated: int
    series: list[Series]


class Group(Reply):
    documents: int
    terms: list[RankedTerm]
    """What sets it apart from the other group."""


class Comparison(Reply):
    group: Group
    other: Group


class Inflow(Reply):
    word: str
    count: int
    isf: int
    weight: float
    """count / isf."""
    sentences: list[Span]
    """Those that hold both words."""


class Explanation(Reply):
    word: str
    themerank: float
    """The sum of the weights of `flows`."""
    isf: int
    flows: list[Inflow]
    sentences: list[Citation]
    """The sentences that hold the word."""


class Word(Reply):
    name: str
    isf: int
    themerank: float
    theme: int | None


class Link(Reply):
    type: Literal["THEME_FLOWS", "CO_OCCURS"]
    source: str
    target: str
    weight: float
    count: int | None

    @property
    def properties(self) -> dict[str, Any]:
        return self.model_dump(include={"weight", "count"}, exclude_none=True)


class Graph(Reply):
    nodes: list[Word]
    edges: list[Link]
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
