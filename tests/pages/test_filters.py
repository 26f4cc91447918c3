"""The filters that every page of a collection offers."""

import pytest
from lxml import html

from tests.report.test_files import texts
from themegraph.collection.facets import Condition
from themegraph.model.http import path_segment


@pytest.mark.parametrize("key", ["stars", "age > 30?", "Wow!", "a<"])
@pytest.mark.parametrize("sign", ["=", ">=", "!="])
def test_a_condition_is_read_back_as_it_was_written(key, sign):
    condition = Condition(key, sign, "<5")
    assert Condition.of(str(condition), {key.casefold()}) == condition


def test_a_typed_value_becomes_a_condition_beside_the_others(owner, rivers):
    form = {"where": "kind!=x", "where = kind": "<u>odd", "where >= kind": " "}

    answer = owner.get(f"/collections/{path_segment(rivers)}/documents", params=form)

    assert answer.url.params.multi_items() == [("where", "kind!=x"), ("where", "kind=<u>odd")]
    assert "kind: <u>odd and not x" in texts(html.fromstring(answer.text), "//summary")
    assert "1 of 4 documents" in answer.text


@pytest.mark.parametrize("page", ["", "/search", "/documents"])
def test_a_wrong_date_is_told_how_to_write_one(owner, rivers, page):
    wrong = {"q": "eel", "since": "last May"}

    answer = owner.get(f"/collections/{path_segment(rivers)}{page}", params=wrong)

    (alert,) = texts(html.fromstring(answer.text), "//*[@role='alert']")
    assert "such as 2024, 2024-03 or 2024-03-31" in alert
    assert "[0-9]" not in alert
