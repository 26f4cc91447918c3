"""HTML, whether it is a web page, or comes from Markdown, a book, a letter or a Word file."""

from themegraph.reading.html.parsing import parse
from themegraph.reading.html.passages import WebText
from themegraph.reading.passages import Extraction


def extraction_of(source: str) -> Extraction:
    """Return all that some HTML shows, with no search for an article within a site."""
    page = WebText(parse(source))
    return Extraction([run.piece for run in page.runs], page.title, visible=page.visible())
