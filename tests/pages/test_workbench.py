"""The main paths, in a real browser."""

import pytest
from selenium.webdriver import Keys

from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE, ODD_ID
from themegraph.model.http import path_segment


@pytest.fixture
def visit(stack, browser, rivers):
    url = stack.settings().url
    return lambda path="": browser.get(f"{url}/collections/{path_segment(rivers)}{path}")


def texts(browser, selector):
    return [element.text for element in browser.all(selector) if element.is_displayed()]


def assert_markup_is_text(browser):
    assert browser.title != "run"
    assert not browser.all("main img, main script, main b, main u, body i")


def test_a_link_signs_in_once_and_leaves_no_token_in_the_address(stack, firefox):
    link = stack.cli("link").stdout.strip()
    firefox.get(link)
    firefox.one("header button", "Sign out").click()
    firefox.one("h1", "Sign in")

    firefox.get(link)

    firefox.one("[role=alert]", "works once")
    assert "#" not in firefox.current_url
    firefox.one("[name=key]").send_keys(stack.settings().api_key.get_secret_value(), Keys.ENTER)
    firefox.one("h1", "Collections")


def test_a_search_leads_to_the_passage_and_to_the_term(browser, visit):
    visit("/search")

    browser.one("[name=q]").send_keys("ovens", Keys.ENTER)

    assert browser.one(".quote mark").text == "oven"
    assert_markup_is_text(browser)
    quoted = browser.one("blockquote").text
    browser.one(".quote a", MARKUP_TITLE).click()
    browser.one("#cited")
    assert " ".join(texts(browser, ".cited")) == quoted
    browser.back()
    browser.one("a", "as a term").click()
    browser.one("h1", "oven")
    assert "baker" in texts(browser, ".ranks th")


def test_every_page_fits_a_narrow_screen_and_keeps_markup_as_text(browser, visit, client, rivers):
    expected = {
        "": ".ranking summary",
        "/map?key=kind&left=0": ".mapped",
        "/groups?key=kind": ".heat td a",
        "/codebook": ".code",
        f"/topics/{client.topics(rivers).items[0].id}": ".quote",
        "/documents": ".documents tbody tr",
        f"/documents/{path_segment(ODD_ID)}": ".segment",
        "/summary?q=dough": ".quote",
        "/terms/dough": ".quote mark",
        "/path?from=dough&to=oven": ".path .quote",
        "/trends?term=otter&term=water": ".chart polyline",
        "/compare?where=kind%3D%3Cu%3Eodd": ".contrast .quote",
        "/export": "button.card",
    }
    browser.set_window_size(400, 800)
    for path, selector in expected.items():
        visit(path)
        assert browser.all(selector), path
        assert browser.execute_script("return document.body.scrollWidth <= innerWidth"), path
        assert_markup_is_text(browser)


def test_asking_for_more_topics_waits_for_them(stack, browser, client, collection):
    for number, paragraph in enumerate(MARKUP_TEXT.split("\n\n") * 2):
        stack.submit(str(number), f"{paragraph} Note {number}.", collection)
    client.topics(collection, wait=120)
    browser.get(f"{stack.settings().url}/collections/{collection}")

    browser.one("button", "More topics").click()

    browser.one("button[value='2.0']")
    browser.execute_script("document.querySelector('.tabs a').focus()")  # as a click would
    browser.until(lambda: not browser.all("#waiting"))
    assert browser.switch_to.active_element.text == "List"
    topics = client.topics(collection)
    assert (topics.granularity, topics.stale) == (1, False)
    labels = [own.label for own in sorted(topics.items, key=lambda own: -own.share)]
    assert texts(browser, ".ranking h2") == labels != []


def test_the_api_reference_works_offline(stack, firefox):
    firefox.get(f"{stack.settings().url}/docs")

    assert firefox.one(".opblock-summary-path", "/v1/jobs").is_displayed()
