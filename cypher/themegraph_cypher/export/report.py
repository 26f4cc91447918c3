"""One HTML file for colleagues: a collection's topics, counts and cited quotes."""

from collections.abc import Iterator

from themegraph.collection.questions.keyphrases import keyphrases
from themegraph.model.questions.narrowing import Listing
from themegraph.model.questions.summary import Digest
from themegraph.model.questions.topics import TopicListing
from themegraph.report.collection import Report, report_file
from themegraph_cypher.questions.selection import StoredSelection
from themegraph_cypher.questions.summary import summarize
from themegraph_cypher.questions.topics import topics

TOPICS_A_READ = 100


def report_lines(selection: StoredSelection) -> Iterator[str]:
    """Write the report, as one piece."""
    pages = [topics(selection, TopicListing(limit=TOPICS_A_READ), browser=None)]
    while cursor := pages[-1].next:
        listing = TopicListing(limit=TOPICS_A_READ, cursor=cursor)
        pages.append(topics(selection, listing, browser=None))
    every = [topic for page in pages for topic in page.items]
    yield report_file(
        Report(
            name=selection.collection.name,
            documents=selection.size,
            narrowed=selection.ids is not None,
            summary=summarize(selection, Digest()).items,
            keyphrases=keyphrases(selection.indexed, Listing()).items,
            topics=pages[0].model_copy(update={"items": every}),
        )
    )
