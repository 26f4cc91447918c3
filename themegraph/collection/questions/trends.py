"""How many documents mention a term or have a topic, period by period."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from themegraph.arrays import Floats, Ints
from themegraph.collection.citations import quote_mentions
from themegraph.collection.corpus import Mentions
from themegraph.collection.periods import NO_PERIOD, periods_of
from themegraph.collection.selection import Selection
from themegraph.model.questions.citations import Citation
from themegraph.model.questions.trends import Interval, Series, Trends


class FollowedTopic(NamedTuple):
    """A topic that is to be followed."""

    id: int
    label: str
    shares: Floats
    """By document: how much of it is on the topic."""
    passage: Citation | None


def trends(
    selection: Selection,
    terms: Sequence[str],
    topics: Sequence[FollowedTopic] = (),
    interval: Interval | None = None,
) -> Trends:
    """Follow terms and topics through the periods of the chosen documents."""
    catalog = selection.catalog
    periods = periods_of(catalog.days.among(selection.chosen), interval)
    placed = np.flatnonzero(periods.of_document != NO_PERIOD)
    sizes, words = periods.totals(placed), periods.totals(placed, catalog.words[placed])

    def series(
        name: str, documents: Ints, passage: Citation | None, topic: int | None = None
    ) -> Series:
        counts = periods.totals(documents)
        shares = _rates(counts, sizes)
        return Series(
            name=name, topic=topic, documents=counts.tolist(), share=shares, passage=passage
        )

    followed, warnings = [], []
    for term in terms:
        mentions = selection.find(term)
        times = periods.totals(mentions.document)
        rates = {
            "mentions": times.tolist(),
            "mentions_per_10k_words": _rates(10_000 * times, words),
        }
        own = series(term, mentions.documents, _latest(selection, mentions))
        followed.append(own.model_copy(update=rates))
        if not len(mentions):
            warnings.append(f"No document here mentions {term!r}.")
        elif periods.names and not times.any():
            warnings.append(
                f"Only documents without a date by {periods.interval} mention {term!r}."
            )
    for topic in topics:
        own = series(topic.label, np.flatnonzero(topic.shares), topic.passage, topic.id)
        amounts = np.bincount(periods.of_document[placed], topic.shares[placed], len(sizes))
        followed.append(own.model_copy(update={"text_share": _rates(amounts, sizes)}))
    return Trends(
        interval=periods.interval,
        periods=periods.names,
        documents=sizes.tolist(),
        words=words.tolist(),
        undated=selection.size - len(placed),
        series=followed,
        warnings=warnings,
    )


def _rates(counts: Ints | Floats, totals: Ints) -> list[float | None]:
    pairs = zip(counts.tolist(), totals.tolist(), strict=True)
    return [round(count / total, 6) if total else None for count, total in pairs]


def _latest(selection: Selection, mentions: Mentions) -> Citation | None:
    """A sentence from the latest document that mentions the term."""
    days, documents = selection.catalog.days, mentions.documents
    latest = documents[np.lexsort((days.last[documents], days.dated[documents]))[-1:]]
    for number, document in selection.read(latest.tolist()).items():
        return quote_mentions(document, selection.corpus, [mentions.of(number)])
    return None
