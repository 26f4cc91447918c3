"""The library's topics, as a notebook shows them."""

from themegraph.model.found_topics import FoundTopics
from themegraph.report.templating import templates


def topics_as_cell(found: FoundTopics) -> str:
    """Draw the topics as a table, in which each opens to show its parts and its examples."""
    size = "documents" if found.scope == "across" else "passages"
    largest = max([1, *(getattr(topic, size) for topic in found.topics)])
    return templates.get_template("found_topics.html").render(
        found=found, size=size, largest=largest
    )
