"""Counts of topics, on documents whose passages were placed by hand."""

import numpy as np
import pytest
from scipy import stats

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.questions.topic_statistics import breakdown, pairs, rising
from themegraph.collection.questions.topics import topic_sizes
from themegraph.collection.steering.topic_set import TopicRecord, TopicSet
from themegraph.collection.steering.view import TopicView
from themegraph.errors import InputError
from themegraph.model.questions.narrowing import Narrowing
from themegraph.model.questions.topic_statistics import ByKey, PairListing, TwoPeriods

LETTERS = "abcd"


def placed(*documents, **narrowing):
    """A document is a letter for each passage's topic, or "-" for none, a date and metadata."""
    rows = [(*own, *(None, {})[len(own) - 1 :]) for own in documents]
    entries = [CatalogEntry(f"{at:04}", row[1], 0, row[2], [1]) for at, row in enumerate(rows)]
    letters = "".join(row[0] for row in rows)
    ones = np.ones(len(letters), int)
    found = TopicSet(
        topics=[
            TopicRecord(own, level, letter, [], parent, [])
            for at, letter in enumerate(LETTERS)
            for level, own, parent in ((-1, 20 + at, None), (0, at, 20 + at), (1, 10 + at, at))
        ],
        ids=[entry.id for entry in entries],
        digests=[""] * len(rows),
        document=np.repeat(np.arange(len(rows)), [len(row[0]) for row in rows]),
        segment=0 * ones,
        words=ones,
        finest=np.array([10 + LETTERS.find(own) if own != "-" else -1 for own in letters]),
        fits=np.ones(3 * len(letters)),
    )
    catalog = Catalog(entries)
    return TopicView(found, {}, catalog), catalog.narrowed(Narrowing(**narrowing))


REVIEWS = [
    ("a", "2020", {"Stars": 1, "tags": ["x", "y"]}),
    ("a", "2020", {"Stars": "2", "tags": ["y"]}),
    ("abbb", "2021", {"Stars": 10}),
    ("b-", "2021", {"Stars": 10.0}),
    ("b", "2021", {"Stars": "n/a"}),
    ("c", None, {"Stars": ""}),
]


def test_sizes_count_segments_once_and_narrow():
    def sizes(**narrowing):
        return [
            (own.topic.label, *own[1:]) for own in topic_sizes(*placed(*REVIEWS, **narrowing), 0)
        ]

    assert sizes() == [("b", 3, 5, 0.375), ("a", 2, 3, 0.375), ("c", 1, 1, 0.166667)]
    assert sizes(since="2021") == [("b", 3, 5, 0.75), ("a", 0, 1, 0.083333)]


def test_a_number_gives_shares_by_group_and_a_mean_weighed_by_share():
    found = breakdown(*placed(*REVIEWS), ByKey(key="stars"))
    assert (found.key, found.groups) == ("Stars", ["1", "2", "10", "n/a"])
    assert (found.documents, found.missing, found.mean) == ([1, 1, 2, 1], 1, 23 / 4)
    b, a, c = found.topics
    assert (a.documents, a.share) == ([1, 1, 1, 0], [1, 1, 0.125, 0])
    assert (b.documents, b.share) == ([0, 0, 2, 1], [0, 0, 0.625, 1])
    assert (a.mean, b.mean, c.mean) == (pytest.approx((1 + 2 + 10 / 4) / 2.25), 10, None)


def test_a_list_counts_in_each_group_and_an_unknown_key_is_refused():
    found = breakdown(*placed(*REVIEWS, until="2020"), ByKey(key="tags"))
    assert (found.groups, found.documents, found.mean) == (["y", "x"], [2, 1], None)
    assert [(own.label, own.share) for own in found.topics] == [("a", [1, 1])]
    assert breakdown(*placed(*REVIEWS, since="2030"), ByKey(key="tags")).topics == []
    with pytest.raises(InputError, match="'Stars', 'tags'"):
        breakdown(*placed(*REVIEWS), ByKey(key="rating"))


def test_a_topic_is_rising_only_beyond_chance():
    earlier, later = "a" * 5 + "b" * 30 + "c" * 15, "a" * 25 + "b" * 8 + "c" * 17
    documents = [(own, "2020-03") for own in earlier] + [(own, "2020-09-15") for own in later]
    collection = placed(*documents, ("a", "2020"), ("a",))
    found = rising(*collection, TwoPeriods())
    assert (found.split, found.earlier, found.later, found.undated) == ("2020-09-15", 50, 50, 2)
    assert [(own.label, own.earlier, own.later, own.direction) for own in found.items] == [
        ("a", 0.1, 0.5, "rising"),
        ("c", 0.3, 0.34, "steady"),
        ("b", 0.6, 0.16, "falling"),
    ]
    chi_squared = stats.chi2_contingency([[5, 45], [25, 25]], correction=False).statistic
    assert found.items[0].z == round(chi_squared**0.5, 2)
    assert rising(*collection, TwoPeriods(split="2020-06")).items == found.items
    assert rising(*collection, TwoPeriods(split="2019")).items == []
    assert rising(*placed(("a",), ("b",)), TwoPeriods()).split is None


def test_topics_that_occur_together_are_paired():
    documents = ["ab", "aab", "abb", "c", "cd", "d", "c", "ac"]
    (pair,) = pairs(*placed(*zip(documents)), PairListing()).items
    shares = [[own.count(letter) / len(own) for own in documents] for letter in "ab"]
    assert (sorted(pair.labels), pair.documents, pair.lift) == (["a", "b"], 3, 3 * 8 / (4 * 3))
    assert pair.correlation == round(stats.pearsonr(*shares).statistic, 3)
    assert pairs(*placed(("a",), ("b",), ("a",)), PairListing()).items == []


def test_a_group_differs_only_by_more_than_chance_and_with_five_documents():
    def site(name, letters):
        return [(letter, None, {"site": name}) for letter in letters]

    rows = site("north", "a" * 30 + "b" * 10) + site("south", "a" * 10 + "b" * 30)
    view, chosen = placed(*rows, *site("east", "ab" * 10), *site("west", "cc"))

    found = breakdown(view, chosen, ByKey(key="site"))

    by_label = {topic.label: topic for topic in found.topics}
    assert found.groups == ["north", "south", "east", "west"]
    assert by_label["a"].difference == ["more", "less", "usual", "usual"]
    assert by_label["a"].rest_share[0] == round(20 / 62, 6)
    assert (by_label["c"].share[3], by_label["c"].difference[3]) == (1, "usual")
