from datetime import date, timedelta
from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.periods import part_of_period
from themegraph.collection.questions.facets import facets
from themegraph.collection.selection import Contents, narrow
from themegraph.errors import InputError
from themegraph.model.questions.facets import FacetListing
from themegraph.model.questions.narrowing import Narrowing

ROWS = {
    "a": ("2020", {"stars": 1, "Section": "Health ", "tags": ["x", "y"], "zip": "007"}),
    "b": ("2020-03", {"stars": "2", "section": "health", "tags": ["y"], "zip": "7"}),
    "c": ("2020-09-14", {"stars": "10", "section": "Sport", "age > 30?": "yes"}),
    "d": (None, {"stars": "n/a", "due": "2021-05-01"}),
    "e": ("2021-02-28", {"stars": 2.0, "due": "2022-01-01"}),
}
CATALOG = Catalog(CatalogEntry(name, date, 9, own, [9]) for name, (date, own) in ROWS.items())


def chosen(**narrowing):
    return "".join(compress(CATALOG.ids, CATALOG.narrowed(Narrowing(**narrowing))))


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (["stars<=2"], "abe"),
        (["stars > 2"], "c"),
        (["stars>=2", "stars<10"], "be"),
        (["stars=2"], "be"),
        (["stars=1", "STARS=10"], "ac"),
        (["stars!=2"], "acd"),
        (["stars!=2", "stars!=1"], "cd"),
        (["stars=1", "stars=2", "stars!=1"], "be"),
        (["section=HEALTH"], "ab"),
        (["section!=health"], "c"),
        (["tags=y", "section=health"], "ab"),
        (["tags!=x"], "b"),
        (["zip=7"], "b"),
        (["due<2022"], "d"),
        (["due<=2022-01"], "de"),
        (["age > 30?=Yes"], "c"),
        (["section=Arts"], ""),
    ],
)
def test_where_compares_numbers_as_numbers_and_text_in_any_case(where, expected):
    assert chosen(where=where) == expected


def test_an_unknown_key_is_refused_with_the_keys_that_there_are():
    with pytest.raises(InputError, match=r"'rating'.*'due', 'section', 'stars'"):
        chosen(where=["rating=1"])


@pytest.mark.parametrize(
    ("since", "until", "expected"),
    [
        ("2020", "2020", "abc"),
        ("2020-01-01", "2020-12-31", "abc"),
        ("2020-07", None, "ce"),
        (None, "2020-06", "b"),
        ("2020-03-02", "2020-09", "c"),
        ("2021-02", "2021-02-31", "e"),
    ],
)
def test_a_date_counts_only_if_all_of_it_is_in_the_range(since, until, expected):
    assert chosen(since=since, until=until) == expected


@given(st.dates(date(2019, 12, 1), date(2021, 3, 31)))
def test_no_document_is_on_both_sides_of_a_split(day):
    assert not set(chosen(since=str(day))) & set(chosen(until=str(day - timedelta(1))))


def test_facets_give_each_keys_commonest_values_and_range():
    contents = Contents(CATALOG, None, None, None, None)
    found = facets(narrow(contents, Narrowing()), FacetListing())
    stars, section, due, *_ = found.items
    assert (found.first_date, found.last_date, found.undated) == ("2020", "2021-02-28", 1)
    assert [(own.value, own.documents) for own in found.periods] == [("2020", 3), ("2021", 1)]
    assert (stars.key, stars.documents, stars.distinct, stars.min, stars.max) == (
        "stars",
        5,
        4,
        1,
        10,
    )
    assert [(own.value.lower(), own.documents) for own in section.values] == [
        ("health", 2),
        ("sport", 1),
    ]
    assert (section.min, due.min, due.max) == (None, "2021-05-01", "2022-01-01")
    narrowed = facets(narrow(contents, Narrowing(since="2021")), FacetListing())
    assert [(facet.key, facet.documents) for facet in narrowed.items] == [("due", 1), ("stars", 1)]


@pytest.mark.parametrize(
    ("period", "since", "until", "expected"),
    [
        ("1990s", None, None, ("1990", "1999")),
        ("1994", "1994-06-10", "2001", ("1994-06-10", "1994")),
        ("1994-Q3", "1990", "1994-08", ("1994-07", "1994-08")),
        ("2020-W01", None, None, ("2019-12-30", "2020-01-05")),
    ],
)
def test_a_period_is_narrowed_to_as_much_of_it_as_the_dates_let_in(period, since, until, expected):
    assert part_of_period(period, since, until) == expected
