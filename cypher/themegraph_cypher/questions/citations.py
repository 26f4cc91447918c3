"""From a place in a stored document to a Citation."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from operator import attrgetter

from themegraph.collection.quotes import best_passage, find_stems
from themegraph.language.terms import stems_of
from themegraph.model.document import Span
from themegraph.model.locations import location_of, speaker_at
from themegraph.model.questions.citations import Citation
from themegraph_cypher.documents import StoredDocument

QUOTED_WORDS = 60


def cite(document: StoredDocument, span: Span, matches: Sequence[Span] = ()) -> Citation:
    start, end = span
    segments = document.analysis.segments
    segment = bisect_right(segments, start, key=attrgetter("start")) - 1
    return Citation(
        **location_of(document.structure, start, end),
        document_id=document.id,
        title=document.title,
        date=document.date,
        segment=segment,
        label=segments[segment].label,
        speaker=speaker_at(document.structure, start),
        text=document.text[start:end],
        matches=[match for match in matches if start <= match[0] and match[1] <= end],
    )


def quote(
    document: StoredDocument,
    stems: Collection[str],
    span: Span | None = None,
    words: int = QUOTED_WORDS,
) -> Citation:
    """The sentences that best show these stems, within a span or the whole document."""
    span = span or (0, len(document.text))
    marks = find_stems(document.text, document.concordance, document.language, span, stems)
    passage = best_passage(document.concordance, document.structure, span, marks, words)
    return cite(document, passage, [mark[:2] for mark in marks])


def quote_term(document: StoredDocument, term: str, words: int = 1) -> Citation:
    return quote(document, stems_of(term, document.language), words=words)
