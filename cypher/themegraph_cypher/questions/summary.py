"""A summary across documents, which knows the collection's topics."""

from themegraph.collection.questions import summary
from themegraph.model.http import Page
from themegraph.model.questions.summary import CitedSentence, Digest
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.topics import find_topic, passages_by_topic


def summarize(selection: StoredSelection, question: Digest) -> Page[CitedSentence]:
    """Summarise the selected documents, one of their topics, or what they say on a question."""
    if question.topic is not None:
        find_topic(selection.whole, question.topic)
    return summary.summary(selection.indexed, question, passages_by_topic(selection.whole))
