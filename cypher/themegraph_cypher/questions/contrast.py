"""What sets one group of documents apart from another: log-odds of each term, as a z-score."""

import math
from functools import lru_cache

from themegraph.errors import InputError
from themegraph.model.questions.compare import Comparison, Contrast, Group
from themegraph.model.questions.narrowing import Narrowing
from themegraph_cypher.questions.selection import Selection
from themegraph_cypher.questions.terms import Tally, illustrated
from themegraph_cypher.questions.trends import dates_of

SAMPLE_DOCUMENTS = 400  # of each group


def compare(selection: Selection, question: Contrast) -> Comparison:
    other = selection.whole.narrowed(
        Narrowing(
            since=question.other_since, until=question.other_until, where=question.other_where
        )
    )
    if selection.ids is None and other.ids is None and selection.size:
        raise InputError(
            "no_group", "Say which documents to compare with the rest: give where, since or until."
        )
    group, other = _or_the_rest(selection, other), _or_the_rest(other, selection)
    return Comparison(
        group=_set_apart(group, other, question.limit),
        other=_set_apart(other, group, question.limit),
    )


def _or_the_rest(selection: Selection, other: Selection) -> Selection:
    if selection.ids is not None:
        return selection
    rest = frozenset(dates_of(selection)) - (other.ids or frozenset())
    return Selection(selection.store, selection.collection, rest)


def _set_apart(group: Selection, other: Selection, limit: int) -> Group:
    (sample, ours), (other_sample, theirs) = _spread(group), _spread(other)
    tallies = [
        Tally(
            term,
            count,
            _z_score(
                count, len(sample.ids or ()), theirs.get(term, 0), len(other_sample.ids or ())
            ),
        )
        for term, count in ours.items()
    ]
    tallies.sort(key=lambda tally: (-tally.score, tally.term))
    telling = [tally for tally in tallies[:limit] if tally.score > 0 and other.size]
    return Group(documents=group.size, terms=illustrated(sample, telling, as_words=True))


@lru_cache(maxsize=16)
def _spread(selection: Selection) -> tuple[Selection, dict[str, int]]:
    """A sample of the documents, and in how many of them each term counts."""
    rows = selection.rows("documents/sample", limit=SAMPLE_DOCUMENTS, profiles=False)
    sample = Selection(selection.store, selection.collection, frozenset(row["id"] for row in rows))
    return sample, dict(sample.rows("terms/spread")[0]["terms"])


def _z_score(count: int, total: int, other_count: int, other_total: int) -> float:
    """Half a document is added to each cell, so that a term absent from one group has odds."""
    cells = [n + 0.5 for n in (count, total - count, other_count, other_total - other_count)]
    log_odds = math.log(cells[0] * cells[3] / (cells[1] * cells[2]))
    return round(log_odds / math.sqrt(sum(1 / cell for cell in cells)), 6)
