"""The lists of collections and documents, and deleting from them."""

import pytest
from lxml import html

from tests.report.test_files import texts
from themegraph.errors import InputError
from themegraph_service.pages.browsing import DOCUMENTS_A_PAGE


def follow(visitor, page, text):
    return visitor.page(page.xpath(f"//main//a[normalize-space() = '{text}']/@href")[0])


def names(page):
    return texts(page, "//tbody/tr/th/a")


def test_the_list_has_a_total_sorts_filters_and_shows_every_column(owner, client, collection):
    count = DOCUMENTS_A_PAGE + 2
    rows = [
        {"id": f"r{n}", "text": f"Moss <b>{n}</b>.", "metadata": {"n": str(n), "a": ["x", "y"]}}
        for n in range(1, count + 1)
    ]
    rows[6]["title"] = "The Seventh"
    client.wait_all(client.submit_many(collection, rows))

    page = owner.page(f"/collections/{collection}/documents")

    assert texts(page, "//*[@id='total']") == [f"{count} documents"]
    assert texts(page, "//tbody/tr[2]/*")[:3] == ["r2 Moss <b>2</b>.", "2", "x, y"]
    later = follow(owner, page, "Next")
    assert names(later) == [f"r{count}", "The Seventh"]
    assert names(follow(owner, later, "Previous")) == names(page)
    assert names(follow(owner, follow(owner, later, "n"), "n"))[:2] == [
        f"r{count}",
        f"r{count - 1}",
    ]
    found = owner.page(f"/collections/{collection}/documents", name="seventh ")
    assert (names(found), texts(found, "//*[@id='total']")) == (
        ["The Seventh"],
        [f"1 of {count} documents"],
    )
    listed = client.documents(collection, sort="metadata.n", descending=True, where=["n<=3"])
    assert [info.id for info in listed] == ["r3", "r2", "r1"]


def test_a_second_press_on_delete_ends_where_the_first_did(owner, client, collection):
    def press_twice(question):
        form = {"csrf": owner.csrf}
        assert "cannot be undone" in owner.get(question).text
        first, second = (owner.post(question, data=form).raise_for_status() for _ in range(2))
        assert first.url == second.url
        return html.fromstring(second.text)

    client.wait(client.submit(collection, "Moss holds water.", id="moss"))
    page = owner.page(f"/collections/{collection}/documents/moss")

    listed = press_twice(page.xpath("//a[. = 'Delete']/@href")[0])
    assert texts(listed, "//*[@id='total']") == ["0 documents"]
    home = press_twice(listed.xpath("//a[. = 'Delete this collection']/@href")[0])
    assert texts(home, "//h1") == ["Collections"]
    assert collection not in [info.name for info in client.collections()]


def test_the_add_page_opens_for_any_collection_that_exists(owner, visitor, client, collection):
    for name in ("default", collection):
        client.create_collection(name)
    assert texts(owner.page("/add"), "//h1") == ["Add documents"]

    visitor.sign_in(key=client.create_key(collection, True, [collection]).key)
    assert visitor.page("/add").xpath("//input[@id='collection']/@value") == [collection]
    client.revoke_key(collection)


def test_a_stray_space_makes_no_second_collection(client, collection):
    with pytest.raises(InputError, match="ends with a space"):
        client.submit(f"{collection} ", "Moss holds water.")
