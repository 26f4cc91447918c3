"""A summary across documents, which knows the collection's topics."""

from functools import lru_cache

from themegraph.collection.questions import summary, topics
from themegraph.model.http import Page
from themegraph.model.questions.summary import CitedSentence, Digest
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.topics import selected_topics

_passages_by_topic = lru_cache(maxsize=4)(topics.passages_by_topic)


def summarize(stored: StoredSelection, question: Digest) -> Page[CitedSentence]:
    """Summarise the selected documents, one of their topics, or what they say on a question."""
    selection, view = selected_topics(stored)
    level = 0 if question.topic is None else view.find(question.topic).level
    return summary.summary(selection, question, _passages_by_topic(view, level))
