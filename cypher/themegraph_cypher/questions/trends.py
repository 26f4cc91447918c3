"""How many documents have a term or a topic, period by period."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from themegraph.errors import LimitError
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.trends import Series, Trend, Trends
from themegraph_cypher.questions.citations import quote
from themegraph_cypher.questions.search import documents_with
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.questions.topics import find_topic, quote_exemplars, topic_records

DATE_LENGTH = {"year": 4, "month": 7, "day": 10}
PLEASANT_PERIODS = 60
MAX_PERIODS = 20_000
DEFAULT_TOPICS = 6


def trends(selection: Selection, question: Trend) -> Trends:
    dates = {document: date for document, date in dates_of(selection).items() if date}
    length = DATE_LENGTH[question.interval] if question.interval else _suitable(set(dates.values()))
    period_of = {document: date[:length] for document, date in dates.items() if len(date) >= length}
    periods = _periods(set(period_of.values()))

    def by_period(ids: Iterable[str]) -> list[int]:
        counts = Counter(map(period_of.get, ids))
        return [counts[period] for period in periods]

    series = []
    for term in question.term:
        ids, passage = _mentions(selection, term)
        series.append(Series(name=term, topic=None, documents=by_period(ids), passage=passage))
    topics = [find_topic(selection, topic) for topic in question.topic]
    if not (question.term or topics):
        topics = topic_records(selection)[:DEFAULT_TOPICS]
    for topic, passages in zip(topics, quote_exemplars(selection, topics, 1), strict=True):
        documents, passage = by_period(topic["document_ids"]), next(iter(passages), None)
        series.append(
            Series(name=topic["label"], topic=topic["id"], documents=documents, passage=passage)
        )
    undated = selection.size - len(period_of)
    return Trends(periods=periods, documents=by_period(period_of), undated=undated, series=series)


@lru_cache(maxsize=16)
def dates_of(selection: Selection) -> dict[str, str | None]:
    """Every document's id, with its date."""
    if selection.ids is None:
        return dict(selection.rows("documents/dates")[0]["dates"])
    return {key: date for key, date in dates_of(selection.whole).items() if key in selection.ids}


def _mentions(selection: Selection, term: str) -> tuple[frozenset[str], Citation | None]:
    """The documents that hold a term, and a sentence from the latest."""
    queries = selection.queries(term)
    ids, dates = documents_with(selection, queries), dates_of(selection)
    latest = max(ids, key=lambda document: (dates.get(document) or "", document), default="")
    stems = {stem for query in queries for stem in query.stems}
    documents = selection.documents([latest]).values()
    return ids, next((quote(document, stems, words=1) for document in documents), None)


def _suitable(dates: set[str]) -> int:
    """The finest periods that every date can be placed in, and that a chart has room for."""
    for length in (DATE_LENGTH["day"], DATE_LENGTH["month"]):
        if dates and all(len(date) >= length for date in dates):
            first, last = (np.datetime64(date[:length]) for date in (min(dates), max(dates)))
            if (last - first).astype(int) < PLEASANT_PERIODS:
                return length
    return DATE_LENGTH["year"]


def _periods(used: set[str]) -> list[str]:
    """From the first to the last, the empty ones too."""
    if not used:
        return []
    periods = np.arange(np.datetime64(min(used)), np.datetime64(max(used)) + 1)
    if len(periods) > MAX_PERIODS:
        raise LimitError(
            "too_many_periods",
            f"That is more than {MAX_PERIODS:,} periods. Choose a longer interval or fewer dates.",
        )
    return list(map(str, periods))
