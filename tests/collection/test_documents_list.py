import pytest

from themegraph.collection.catalog import Catalog, CatalogEntry
from themegraph.collection.questions.documents import listed_ids
from themegraph.collection.selection import Contents, narrow
from themegraph.model.questions.documents import DocumentListing

CATALOG = Catalog(
    [
        CatalogEntry("a#10", "1931", 7, {"stars": "10"}, [9]),
        CatalogEntry("a#2", None, 30, {"stars": 9}, [9]),
        CatalogEntry("b", "2024-03", 7, {"stars": "n/a"}, [9], title="Große Straße"),
        CatalogEntry("c", "2024-01-05", 1, {"stars": " "}, [9], title="Alder"),
    ]
)


def all_pages(**fields):
    ids, cursor = [], None
    while True:
        listing = DocumentListing(**fields, limit=1, cursor=cursor)
        page = listed_ids(narrow(Contents(CATALOG, None, None, None, None), listing), listing)
        ids += page.ids
        if not (cursor := page.next):
            assert page.total == len(ids)
            return " ".join(ids)


@pytest.mark.parametrize(
    ("sort", "rising", "falling"),
    [
        ("id", "a#10 a#2 b c", "c b a#2 a#10"),
        ("name", "a#2 a#10 c b", "b c a#10 a#2"),
        ("date", "a#10 c b a#2", "b c a#10 a#2"),
        ("words", "c a#10 b a#2", "a#2 a#10 b c"),
        ("metadata.Stars", "a#2 a#10 b c", "b a#10 a#2 c"),
    ],
)
def test_numbers_sort_as_numbers_and_what_is_missing_comes_last(sort, rising, falling):
    assert (all_pages(sort=sort), all_pages(sort=sort, descending=True)) == (rising, falling)


def test_a_name_is_found_in_ids_and_titles_in_any_case_and_within_the_narrowing():
    assert all_pages(name="STRASSE") == "b"
    assert all_pages(name="a#") == "a#10 a#2"
    assert all_pages(name="a#", since="1900", sort="name") == "a#10"
    assert all_pages(name=".*") == ""
