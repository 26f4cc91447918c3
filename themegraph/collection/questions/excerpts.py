"""A document's outline, and stretches of its text."""

from themegraph.collection.citations import cite
from themegraph.collection.selection import AnalysedDocument
from themegraph.errors import InputError, Option
from themegraph.layout.markup import marked_up
from themegraph.layout.outline import headings_of
from themegraph.model.analysis import Analysis
from themegraph.model.document import Span
from themegraph.model.http import Paging
from themegraph.model.paging import cursor_at, place_of, ranked_page
from themegraph.model.questions.excerpts import Excerpt, Outline, OutlineEntry, Stretch


def outline(analysis: Analysis, paging: Paging) -> Outline:
    """List a page of a document's segments."""
    numbers, cursor = ranked_page(range(len(analysis.segments)), paging)
    return Outline(
        document_id=analysis.id or "",
        title=analysis.title,
        segments=len(analysis.segments),
        items=[OutlineEntry(segment=at, **dict(analysis.segments[at])) for at in numbers],
        next=cursor,
    )


def excerpt(document: AnalysedDocument, stretch: Stretch) -> Excerpt:
    """Cite a page of a stretch of text. It ends with a line or a word, if one ends near enough."""
    text, structure = document.analysis.text, document.structure
    first, last = _asked_for(document.analysis, stretch)
    start = place_of(stretch.cursor, first)
    if not first <= start < last:
        raise InputError("invalid_cursor", "This cursor is for another stretch. Leave it out.")
    end = min(start + stretch.characters, last)
    if end < last:
        middle = (start + end) // 2
        end = text.rfind("\n", middle, end) + 1 or text.rfind(" ", middle, end) + 1 or end
    wording = marked_up(text, structure.wrappings if stretch.markdown else [], start, end)
    return Excerpt(
        **dict(cite(document, (start, end))) | {"text": wording},
        headings=headings_of(text, structure, [(start, end)])[0],
        next=cursor_at(end) if end < last else None,
    )


def _asked_for(analysis: Analysis, stretch: Stretch) -> Span:
    length, segments = len(analysis.text), analysis.segments
    if stretch.segment is None:
        start, end = stretch.start or 0, min(stretch.end or length, length)
        if start < end:
            return start, end
        advice = "Give ", Option("start"), f" below {end}. The text has {length} characters."
    elif stretch.start is not None or stretch.end is not None:
        advice = "Give ", Option("segment"), " or offsets, not both."
    elif stretch.segment >= len(segments):
        advice = "Give ", Option("segment"), f" from 0 to {len(segments) - 1}."
    else:
        return segments[stretch.segment].start, segments[stretch.segment].end
    raise InputError("invalid_parameter", *advice)
