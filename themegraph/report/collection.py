"""A collection at a glance: the map of its topics, and the report that colleagues get."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from themegraph.model.questions.citations import Hit
from themegraph.model.questions.terms import RankedTerm
from themegraph.model.questions.topics import Topic, Topics
from themegraph.report.drawing import Drawing, Node, draw, radii
from themegraph.report.templating import CLOSING, counted, opening, templates

MAP_TOPICS = 20
MAP_TERMS = 64  # shared out among the topics
TERMS_A_TOPIC = 8
MAP_WIDTH, MAP_HEIGHT = 1100, 680  # at most


class Report(NamedTuple):
    """All that a collection's report shows."""

    """All that a collection's report shows."""

    name: str
    documents: int
    narrowed: bool
    summary: Sequence[Hit]
    keyphrases: Sequence[RankedTerm]
    topics: Topics


def report_file(report: Report) -> str:
    """Return the report as a page that needs no other file."""
    """Return the report as one self-contained page."""
    drawing = topic_map(report.topics.items, lambda topic: f"#topic-{topic.id}")
    content = templates.get_template("collection.html").render(report=report, drawing=drawing)
    return opening(report.name) + content + CLOSING


def topic_map(
    topics: Sequence[Topic],
    topic_url: Callable[[Topic], str],
    term_url: Callable[[str], str | None] = lambda _: None,
) -> Drawing:
    """The largest topics amid their terms. A term that two topics share draws them together."""
    topics = [topic for topic in topics[:MAP_TOPICS] if topic.passage_count]
    each = min(MAP_TERMS // max(len(topics), 1), TERMS_A_TOPIC)
    owners = Counter(term for topic in topics for term in topic.terms)
    sizes = radii([topic.passage_count for topic in topics], 6, 32)
    nodes = [
        Node(t.label, t.id, radius, True, topic_url(t), counted(t.passage_count, "passage"))
        for t, radius in zip(topics, sizes, strict=True)
    ]
    places: dict[str, int] = {}
    for topic in topics:
        named = topic.label.split(", ")
        terms = [term for term in topic.terms if owners[term] > 1 or term not in named]
        for term in sorted(terms, key=lambda term: owners[term] == 1)[:each]:
            if term not in places:
                places[term] = len(nodes)
                hue = topic.id if owners[term] == 1 else None
                nodes.append(Node(term, hue, 4, link=term_url(term)))
    edges = [
        (number, places[term])
        for number, topic in enumerate(topics)
        for term in topic.terms
        if term in places
    ]
    width, height = min(240 + 24 * len(nodes), MAP_WIDTH), min(220 + 6 * len(nodes), MAP_HEIGHT)
    return draw(nodes, edges, width, height)
