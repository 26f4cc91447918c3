"""Tables and mailboxes on the Add page, in a real browser."""

import pytest
from selenium.webdriver.support.ui import Select

from tests.files import message, workbook
from tests.pages.test_workbench import DROP, assert_markup_is_text, start_adding

MOSS = "Moss holds <b>water</b> on the northern slopes."
PEAT = "Peat stores more carbon than the forests do."
WEIR = "The weir below the mill leaks every spring."


@pytest.fixture
def choose(browser, collection, tmp_path):
    start_adding(browser, collection)

    def file(name, *rows):
        (tmp_path / name).write_bytes(workbook(One=rows))
        browser.one("#files").send_keys(str(tmp_path / name))

    return file


@pytest.fixture
def ids(client, collection):
    def once_analysed():
        client.wait_all(client.jobs(collection))
        return [info.id for info in client.documents(collection)]

    return once_analysed


def test_the_page_asks_before_it_replaces_or_deletes_a_row(browser, choose, ids):
    choose("one.xlsx", ["id", "text"], [1, PEAT], [2, MOSS])
    browser.one(".note", "one.xlsx: The text is in 'text', the id in 'id'.")

    choose("two.xlsx", ["id", "text"], [1, WEIR])
    assert "Give “Keep both” to keep both" in browser.one(".question", "id is taken").text
    assert ids() == ["1", "2"]
    browser.one(".question button", "Keep both").click()
    browser.one("#progress", "Documents sent: 1.")

    choose("one.xlsx", ["id", "text"], [1, PEAT])
    assert MOSS in browser.one(".question", "no longer has 1 row").text
    assert_markup_is_text(browser)
    assert ids() == ["1", "2", "two.xlsx/1"]
    browser.one(".question button", "Delete 1 row").click()
    browser.one(".note", "deleted 1 row")
    assert ids() == ["1", "two.xlsx/1"]


def test_a_refusal_names_the_pages_own_fields(browser, choose, ids):
    survey = "a.xlsx", ["Likes", "Dislikes"], [PEAT, WEIR]
    choose(*survey)
    assert (
        "“Several open questions: each is a text”" in browser.one("#refusals", "“Text column”").text
    )
    Select(browser.one("[name=all_text_columns]")).select_by_value("true")
    choose(*survey)
    browser.one("#progress", "Documents sent: 2.")
    assert ids() == ["a.xlsx#1#Dislikes", "a.xlsx#1#Likes"]


def test_a_maildir_can_be_dropped(browser, choose, ids):
    inbox, sent = ({"cur": {"17.host:2,S": message(text).as_string()}} for text in (PEAT, WEIR))
    browser.execute_script(DROP, "mail", {**inbox, ".Sent": sent, "settings.json": "{}"})
    assert browser.one("#progress", "sent").text == "Documents sent: 2."
    assert ids() == ["mail/.Sent/17.host.eml", "mail/17.host.eml"]
