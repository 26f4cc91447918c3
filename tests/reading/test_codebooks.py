"""Codebooks, from tables as people save them."""

import pytest

from themegraph.errors import InputError
from themegraph.model.codebook import Code, Codebook
from themegraph.reading.codebooks import read_codebook


def test_a_column_of_names_is_a_codebook():
    book = read_codebook(b"name\nBilling\n\nLogging in\n", "codes.csv")
    assert book.codes == [Code(name="Billing"), Code(name="Logging in")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_spreadsheets_headings_separator_and_lists_are_understood(encoding):
    table = (
        "Code;Definition;Keywords;Example\r\n"
        'Café;Food and drink;"coffee, tea; cake";"Cold, weak coffee.|No cake"\r\n'
        "café;;tea;The soup was good.\r\n"
    )
    assert read_codebook(table.encode(encoding), "codes.csv").codes == [
        Code(
            name="Café",
            description="Food and drink",
            terms=["coffee", "tea", "cake"],
            examples=["Cold, weak coffee.", "No cake", "The soup was good."],
        )
    ]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Billing\nLogging in\n", "column called 'name'"),
        ("", "codes.csv"),
        ("name,terms\n", "has no codes"),
        ("name,terms\nBilling,fee\n,password\n", "codes.csv:3: The code has no name"),
        ("name,terms\nA,b\nC,d\nBilling,fee,charge\n", "codes.csv:4: The row has 3 cells"),
        ("name\n" + "x" * 300, "at most 200"),
    ],
)
def test_a_bad_codebook_is_refused_whole_with_its_place(table, message):
    with pytest.raises(InputError, match=message):
        read_codebook(table.encode(), "codes.csv")


def test_two_codes_cannot_share_a_name():
    with pytest.raises(InputError, match="2 codes are called 'tax'"):
        Codebook.of(["Tax", {"name": " tax "}])
