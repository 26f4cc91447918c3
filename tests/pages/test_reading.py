"""A document's page and its file, in a real browser."""

import base64

import pypdfium2
import pytest
from lxml import html
from selenium.webdriver import ActionChains, Keys

import themegraph
from tests.pages.test_workbench import texts
from tests.report import test_files
from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE
from themegraph.model.http import path_segment

HIGHLIGHTED = """
return [...document.querySelectorAll(".text .sentence")]
  .filter((span) => getComputedStyle(span).backgroundColor !== "rgba(0, 0, 0, 0)")
  .map((span) => span.textContent);
"""
IN_VIEW = """
const box = arguments[0].getClientRects()[0];
return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + 8));
"""
LAPTOP, PHONE = (1366, 768), (400, 850)


@pytest.fixture
def path(library):
    return f"/collections/{library}/documents/{path_segment('examples/floods.md')}"


@pytest.fixture
def floods(client, library):
    return client.document(library, "examples/floods.md")


def in_view(browser, element):
    """Whether its first line is on the screen, with nothing over it."""
    return browser.execute_script(IN_VIEW, element)


def press(browser, *keys):
    ActionChains(browser).send_keys(*keys).perform()


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
def test_a_reader_follows_a_keyphrase_and_keeps_their_place(stack, browser, path, floods, size):
    def scrolled():
        return browser.execute_script("return scrollY")

    browser.set_window_size(*size)
    browser.get(stack.settings().url + path)
    summary = [line for line in browser.all(".summary li a") if line.is_displayed()]
    assert all(in_view(browser, one) for one in [*browser.all(".keyphrases a"), *summary[:2]])
    browser.all(".lengths label")[0].click()
    shortest = texts(browser, ".summary li")

    browser.one(".keyphrases a", "flood peak").click()

    assert browser.one("dialog h2").text == "flood peak"
    assert len(browser.all("dialog mark")) == floods.text.lower().count("flood peak") > 2
    last = browser.all("dialog .sentences a")[-1]
    last.click()
    assert " ".join(texts(browser, ".followed")) == last.text
    assert in_view(browser, browser.one(".followed"))
    assert in_view(browser, last)
    place = scrolled()
    press(browser, Keys.ESCAPE)
    assert (browser.all("dialog[open]"), place > 0) == ([], True)
    assert in_view(browser, browser.one(".followed"))

    browser.one(".followed a", "flood peak").click()
    browser.one("dialog .ranks a", "peak").click()
    browser.one("dialog", "Rarer words that keep it company")
    browser.back()
    browser.until(lambda: not browser.all("dialog[open]"))
    assert in_view(browser, browser.one(".followed"))
    browser.refresh()
    assert texts(browser, ".summary li") == shortest


def test_the_keyboard_reaches_the_contents_the_colours_and_the_summarys_length(
    stack, browser, path, client, library, floods
):
    browser.get(stack.settings().url + path)
    press(browser, Keys.TAB, Keys.ENTER, Keys.TAB)
    assert browser.switch_to.active_element == browser.one("nav .contents a")

    browser.all(".lengths input")[1].send_keys(Keys.ARROW_RIGHT)
    longer = [own.text for own in client.document_summary(library, floods.id, words=200)]
    assert texts(browser, ".summary li") == browser.execute_script(HIGHLIGHTED) == longer

    label_of = {topic.id: topic.label for topic in client.topics(library).items}
    placed = [own for own in client.document_topics(library, floods.id) if own.topic is not None]
    passages = browser.all(".passage[id]")
    assert [own.get_attribute("data-topic") for own in passages] == [
        label_of[own.topic] for own in placed
    ]
    plain = passages[0].value_of_css_property("background-color")
    browser.one(".switch input").send_keys(Keys.SPACE)
    assert passages[0].value_of_css_property("background-color") != plain


def test_the_file_is_the_page_and_prints_whole(stack, firefox, owner, path, floods, tmp_path):
    file = tmp_path / "saved.html"
    shown = stack.cli("show", floods.id, "-c", "library", "--format", "html").stdout
    file.write_text(shown, encoding="utf-8")
    page, saved = owner.page(path), html.fromstring(shown)

    assert owner.get(page.xpath("//a[. = 'Download']/@href")[0]).text == shown
    test_files.assert_stands_alone(saved)
    parts = "//article/header | //article/div[@class != 'tools']"
    assert test_files.texts(saved, parts) == test_files.texts(page, parts)

    firefox.get(file.as_uri())
    for link, name in [(".keyphrases a", "flood peak"), (".words .ranks a", "flood")]:
        firefox.one(link, name).click()
        assert texts(firefox, ".drawer h2") == [name]
        firefox.one(".drawer:target .close").click()
    assert not texts(firefox, ".drawer h2")
    sheets = pypdfium2.PdfDocument(base64.b64decode(firefox.print_page()))
    printed = "".join("".join(sheet.get_textpage().get_text_range().split()) for sheet in sheets)
    for sentence in test_files.texts(saved, "//p/*[contains(@class, 'passage')] | //nav//p"):
        words = sentence.split()
        assert "".join(words[:3]) in printed
        assert "".join(words[-2:]) in printed


def test_a_notebook_cell_keeps_its_styles_and_its_links_to_itself(firefox, tmp_path):
    cell = themegraph.analyze(
        themegraph.Document(text=MARKUP_TEXT, title=MARKUP_TITLE), segments=2
    )._repr_html_()
    file = tmp_path / "notebook.html"
    file.write_text(f"<meta charset=utf-8><body>{cell}", encoding="utf-8")
    firefox.get(file.as_uri())
    assert not firefox.all("style, img")

    firefox.switch_to.frame(firefox.one("iframe"))
    firefox.one(".contents a").click()

    assert "The otter hunts eels" in firefox.one(".segment:target").text
    assert firefox.one("h1").text == MARKUP_TITLE
    firefox.switch_to.default_content()
