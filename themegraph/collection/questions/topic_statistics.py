"""Topics by metadata, the topics that are rising, and those that occur together."""

from typing import Literal

import numpy as np
from scipy import sparse, special

from themegraph.arrays import Bools, Floats, Ints
from themegraph.collection.chance import FEWEST_TESTED, discoveries
from themegraph.collection.facets import find_facet
from themegraph.collection.periods import Days, days_of
from themegraph.collection.questions.topics import topic_sizes
from themegraph.collection.steering.topic_set import TopicRecord
from themegraph.collection.steering.view import TopicView
from themegraph.model.paging import ranked_page
from themegraph.model.questions.topic_statistics import (
    Breakdown,
    ByKey,
    PairListing,
    TopicByGroup,
    TopicChange,
    TopicChanges,
    TopicPair,
    TopicPairs,
    TwoPeriods,
)

MOST_GROUPS = 200  # every country has room, and a key that is an id does not swamp the answer
FEWEST_TOGETHER = 2  # documents; one is an anecdote
_NOTHING = 1e-12  # a variance below this is rounding


def breakdown(view: TopicView, chosen: Bools, question: ByKey) -> Breakdown:
    """Give each topic's share of each group of a key, and for a number its mean by topic."""
    facet = find_facet(view.catalog.facets, question.key)
    topics, shares = _topics_and_shares(view, chosen, question.level)
    members = sparse.csr_array((facet.members * facet.filled[:, None]) * chosen)
    sizes, number = members.sum(axis=1), facet.numbers  # by group
    is_number = 2 * np.count_nonzero(sizes[np.isfinite(number)]) > np.count_nonzero(sizes)
    numeric = np.isfinite(number) & is_number  # so "n/a" among the stars is neither low nor high

    shown = facet.commonest(sizes, MOST_GROUPS)
    shown = shown[np.where(numeric, number, np.inf)[shown].argsort(kind="stable")]
    amounts = members @ shares  # by group and topic: how many documents' worth
    holders = (members[shown] @ (shares > 0)).toarray().astype(int)
    share = amounts[shown].toarray() / sizes[shown, None]
    totals, weights = np.where(numeric, number, 0) @ amounts, numeric @ amounts
    valued = members.sum(axis=0) > 0
    rest, sign = _against_the_rest(shares[valued], share, sizes[shown, None], holders)
    return Breakdown(
        key=facet.key,
        groups=[facet.values[at] for at in shown],
        documents=sizes[shown].tolist(),
        more_groups=np.count_nonzero(sizes) - len(shown),
        missing=np.count_nonzero(chosen & ~valued),
        mean=_ratio(number[numeric] @ sizes[numeric], sizes[numeric].sum()),
        topics=[
            TopicByGroup(
                topic=topic.id,
                label=topic.label,
                documents=holders[:, at].tolist(),
                share=share[:, at].round(6).tolist(),
                rest_share=rest[:, at].round(6).tolist(),
                difference=np.array(["less", "usual", "more"])[sign[:, at] + 1].tolist(),
                mean=_ratio(totals[at], weights[at]),
            )
            for at, topic in enumerate(topics)
        ],
    )


def rising(view: TopicView, chosen: Bools, question: TwoPeriods) -> TopicChanges:
    """Compare each topic's share of the later documents with its share of the earlier ones.

    The test is the two-proportion z-test, which holds for shares of documents too.
    """
    days = view.catalog.days.among(chosen)
    split = days_of([question.split]).first.item(0) if question.split else _middle(days)
    earlier, later = days.dated & (days.last < split), days.dated & (days.first >= split)
    before, after = int(earlier.sum()), int(later.sum())
    counts = {"earlier": before, "later": after, "undated": int(chosen.sum()) - before - after}
    if not (before and after):
        return TopicChanges(split=None, items=[], **counts)

    topics, shares = _topics_and_shares(view, earlier | later, question.level)
    first, second = earlier @ shares / before, later @ shares / after
    variance = _variance(shares, before + after) * (1 / before + 1 / after)
    z = (second - first) / np.sqrt(variance.clip(_NOTHING))
    sure = discoveries(2 * special.ndtr(-np.abs(z)))

    def direction(at: int) -> Literal["rising", "falling", "steady"]:
        return "steady" if not sure[at] else "rising" if z[at] > 0 else "falling"

    items = [
        TopicChange(
            topic=topics[at].id,
            label=topics[at].label,
            earlier=round(first.item(at), 6),
            later=round(second.item(at), 6),
            z=round(z.item(at), 2),
            direction=direction(at),
        )
        for at in np.argsort(-z.round(6), kind="stable").tolist()
    ]
    return TopicChanges(split=str(np.datetime64(split, "D")), items=items, **counts)


def pairs(view: TopicView, chosen: Bools, question: PairListing) -> TopicPairs:
    """List the pairs of topics whose shares of a document go up and down together.

    Long documents have a passage on nearly everything, so counts alone would not tell.
    """
    topics, shares = _topics_and_shares(view, chosen, question.level)
    documents, has = max(int(chosen.sum()), 1), (shares > 0).astype(np.intp)
    together, holders = (has.T @ has).toarray(), has.sum(axis=0)
    mean, spread = (
        shares.sum(axis=0) / documents,
        _variance(shares, documents).clip(_NOTHING) ** 0.5,
    )
    covariance = (shares.T @ shares).toarray() / documents - np.outer(mean, mean)
    correlation = (covariance / np.outer(spread, spread)).round(3)
    found = np.argwhere(np.triu((together >= FEWEST_TOGETHER) & (correlation > 0), 1)).tolist()
    found.sort(key=lambda pair: (-correlation[*pair], -together[*pair]))
    page, cursor = ranked_page(found, question)
    items = [
        TopicPair(
            topics=(topics[one].id, topics[other].id),
            labels=(topics[one].label, topics[other].label),
            documents=together.item(one, other),
            lift=round(together[one, other] * documents / (holders[one] * holders[other]), 2),
            correlation=correlation.item(one, other),
        )
        for one, other in page
    ]
    return TopicPairs(items=items, next=cursor)


def _topics_and_shares(
    view: TopicView, chosen: Bools, level: int
) -> tuple[list[TopicRecord], sparse.csr_array]:
    """The topics, largest first, and their shares by document: 0 in those not chosen."""
    topics = [size.topic for size in topic_sizes(view, chosen, level)]
    shares = view.levels[level].shares[:, [topic.id for topic in topics]]
    return topics, sparse.csr_array(shares.multiply(chosen[:, None]))


def _against_the_rest(
    shares: sparse.csr_array, share: Floats, size: Ints, holders: Ints
) -> tuple[Floats, Ints]:
    """By group and topic: the share of the other documents, and the sign of a sure difference.

    `shares` has the documents of all the groups. The test is that of `rising`.
    """
    documents = max(shares.shape[0], 1)
    others = (documents - size).clip(1)
    rest = (shares.sum(axis=0) - share * size).clip(0) / others
    variance = _variance(shares, documents) * (1 / size + 1 / others)
    z = (share - rest) / np.sqrt(variance.clip(_NOTHING))
    expected = size * (shares > 0).sum(axis=0) / documents
    tested = (np.maximum(holders, expected) >= FEWEST_TESTED) & (size < documents)
    sure = np.zeros_like(tested)
    sure[tested] = discoveries(2 * special.ndtr(-np.abs(z[tested])))
    return rest, np.sign(z).astype(np.intp) * sure


def _ratio(total: float, weight: float) -> float | None:
    return round(float(total / weight), 6) if weight else None


def _variance(shares: sparse.csr_array, documents: int) -> Floats:
    mean = shares.sum(axis=0) / documents
    return np.asarray((shares * shares).sum(axis=0) / documents - mean**2)


def _middle(days: Days) -> int:
    """The day on which some document's date opens that leaves the smaller period largest."""
    first: Ints = np.sort(days.first[days.dated])
    before = np.sort(days.last[days.dated]).searchsorted(first)
    smaller = np.minimum(before, len(first) - first.searchsorted(first))
    return first.item(smaller.argmax()) if len(first) else 0
