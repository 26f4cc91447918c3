"""One HTML file for colleagues: what a collection says, with its counts and cited quotes."""

from collections.abc import Iterator

from themegraph.collection.questions.facets import facets
from themegraph.collection.questions.keyphrases import keyphrases
from themegraph.collection.questions.topic_statistics import breakdown
from themegraph.collection.questions.topics import EXEMPLARS, topic_passages, typical_quotes
from themegraph.model.http import Paging
from themegraph.model.questions.export import Export
from themegraph.model.questions.facets import FacetListing
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.topic_statistics import ByKey
from themegraph.model.questions.topics import TopicListing
from themegraph.report.collection import MAIN_TOPICS, Report, report_file
from themegraph.report.groups import telling_breakdowns
from themegraph.report.overview import overview
from themegraph.report.wording import narrowing_in_words
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.summary import summarize
from themegraph_cypher.questions.topics import selected_topics, topics

SUMMARY_WORDS = 150  # about a third of a printed page
MORE_QUOTES = Paging(limit=10)  # to choose from, should a topic's exemplars be too short or long


def report_lines(stored: StoredSelection, question: Export) -> Iterator[str]:
    """Write the report, as one piece. A key that cannot be used is refused before it starts."""
    selection, view = selected_topics(stored)
    found = overview(view, selection.chosen, mean=question.mean)
    main = [row.topic for row in found.rows[:MAIN_TOPICS]]
    quotes = {
        topic.id: [*exemplars, *topic_passages(selection, view, topic.id, MORE_QUOTES).items]
        for topic, exemplars in zip(
            main, typical_quotes(selection, view, main, EXEMPLARS), strict=True
        )
    }
    if question.by:
        breakdowns = [breakdown(view, selection.chosen, ByKey(key=question.by))]
    else:
        breakdowns = telling_breakdowns(view, selection.chosen)
    report = Report(
        name=stored.collection.name,
        total=stored.collection.documents,
        narrowing=narrowing_in_words(question, selection.catalog.facets),
        facets=facets(selection, FacetListing(values=0)),
        topics=topics(stored, TopicListing(limit=1, document_ids=False), browser=None),
        overview=found,
        breakdowns=breakdowns,
        quotes=quotes,
        summary=summarize(stored, Digest(words=SUMMARY_WORDS)).items,
        keyphrases=keyphrases(selection, Listing()).items,
    )
    return iter([report_file(report)])
