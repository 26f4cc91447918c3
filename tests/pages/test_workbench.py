"""The main paths, in a real browser."""

import pytest
from selenium.webdriver import Keys

import themegraph
from tests.conftest import EXAMPLES
from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE, ODD_ID
from themegraph.model.http import path_segment
from themegraph.report.files import as_file, view_of

# WebDriver can neither drag nor choose a folder, so this makes the entries that a drop would give.
DROP = """
const entry = (fullPath, name, content) => {
  if (typeof content === "string") {
    return {name, fullPath, isFile: true, file: (give) => give(new File([content], name))};
  }
  const inside = Object.entries(content).map((pair) => entry(`${fullPath}/${pair[0]}`, ...pair));
  const reader = {readEntries: (give) => give(inside.splice(0, 2))};
  return {name, fullPath, isDirectory: true, createReader: () => reader};
};
const folder = entry(`/${arguments[0]}`, ...arguments);
const items = [{kind: "file", webkitGetAsEntry: () => folder, getAsFile: () => null}];
dispatchEvent(Object.assign(new Event("drop"), {dataTransfer: {types: ["Files"], items}}));
"""
HIGHLIGHTED = """
return [...document.querySelectorAll(".text .sentence")]
  .filter((span) => getComputedStyle(span).backgroundColor !== "rgba(0, 0, 0, 0)")
  .map((span) => span.textContent);
"""


@pytest.fixture
def visit(stack, browser, rivers):
    url = stack.settings().url
    return lambda path="": browser.get(f"{url}/collections/{path_segment(rivers)}{path}")


def texts(browser, selector):
    return [element.text for element in browser.all(selector) if element.is_displayed()]


def assert_markup_is_text(browser):
    assert browser.title != "run"
    assert not browser.all("main img, main script, main b, main u, body i")


def start_adding(browser, collection):
    browser.one("header a", "Add").click()
    field = browser.one("#collection")
    field.clear()
    field.send_keys(collection, Keys.TAB)
    browser.one("#jobs", "Each document that you add")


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


def test_a_dropped_folder_of_mixed_files_reaches_the_topic_map(browser, client, collection):
    folder = {
        **{name: (EXAMPLES / name).read_text() for name in ("peat.txt", "meeting.vtt")},
        "deep": {"floods.md": (EXAMPLES / "floods.md").read_text()},
        "rows.csv": "id,text,date\nr1,Eels swim.,2024\nr2,,2024\n",
        **dict.fromkeys(["photo.jpg", ".hidden.txt"], "Not a document."),
    }
    start_adding(browser, collection)

    browser.execute_script(DROP, "field notes", folder)

    outcome = browser.one("#progress", "sent").text
    assert outcome.startswith("Documents sent: 4. Not added: 1. Files passed over")
    assert "rows.csv, row 2" in browser.one("#refusals").text
    browser.until(lambda: len(browser.all(".job.succeeded")) == 4)
    assert {info.id for info in client.documents(collection)} == {
        "r1",
        *(f"field notes/{name}" for name in ("peat.txt", "deep/floods.md", "meeting.vtt")),
    }
    browser.get(browser.one("#explore").get_attribute("href"))
    browser.until(lambda: not browser.all("#waiting"))
    assert len(browser.all(".map .major")) == len(client.topics(collection).items) > 0


def test_a_file_that_fails_says_why_and_can_be_retried(browser, http, collection, tmp_path):
    def job():
        return http.get("/v1/jobs", params={"collection": collection}).json()["items"][0]

    file = tmp_path / "<b>cut.pdf"
    file.write_text("%PDF-1.7 and then nothing")
    start_adding(browser, collection)

    browser.one("#files").send_keys(str(file))

    assert "<b>cut.pdf is damaged" in browser.one("#jobs .failed").text
    first = job()["finished"]
    browser.one("#jobs button", "Retry").click()
    browser.until(lambda: job()["finished"] not in (first, None))
    assert_markup_is_text(browser)


def test_pasted_text_can_be_read_and_deleted(browser, client, collection):
    start_adding(browser, collection)
    browser.one("#paste [name=title]").send_keys(MARKUP_TITLE)
    browser.execute_script(
        "arguments[0].value = arguments[1]", browser.one("textarea"), MARKUP_TEXT
    )

    browser.one("#paste button").click()
    browser.one(".job.succeeded a").click()

    assert browser.one(".document h1").text == MARKUP_TITLE
    assert texts(browser, ".text p") == MARKUP_TEXT.strip().split("\n\n")
    assert_markup_is_text(browser)
    browser.one("summary", "Delete").click()
    browser.one("button.danger").click()
    browser.one(".empty", "No documents")
    assert not list(client.documents(collection))


def test_the_keyboard_changes_the_summarys_length_and_its_marks(browser, visit, http, rivers):
    visit("/documents/beavers")
    before = texts(browser, ".summary li")

    browser.one(".lengths :checked").send_keys(Keys.ARROW_RIGHT)

    summary = f"/v1/collections/{path_segment(rivers)}/documents/beavers/summary?words=200"
    expected = [sentence["text"] for sentence in http.get(summary).json()["items"]]
    assert before != expected == texts(browser, ".summary li")
    assert browser.execute_script(HIGHLIGHTED) == expected


def test_a_word_shows_why_it_ranks_and_leads_to_its_sentences(browser, visit):
    visit(f"/documents/{path_segment(ODD_ID)}")
    assert len(texts(browser, ".contents li")) == 2

    browser.one(".network text", "baker").click()

    browser.one("dialog h2", "baker")
    assert "in 4 sentences" in browser.one("dialog").text
    assert texts(browser, "dialog .sentences mark") == ["baker"] * 4
    assert texts(browser, "dialog .ranks th")
    browser.one("dialog .sentences a", "taps").click()
    assert browser.one("#cited").text.startswith("A baker taps the bread")
    browser.one(".ranks a", "otter").send_keys(Keys.ENTER)
    browser.one("dialog h2", "otter")
    browser.switch_to.active_element.send_keys(Keys.ESCAPE)
    assert not browser.all("dialog[open]")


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
        "": ".map .major",
        f"/topics/{client.topics(rivers).items[0].id}": ".quote",
        "/documents": ".rows li",
        f"/documents/{path_segment(ODD_ID)}": ".segment",
        "/summary?q=dough": ".quote",
        "/terms/dough": ".quote mark",
        "/path?from=dough&to=oven": ".path .quote",
        "/trends?term=otter&term=water": ".chart polyline",
        "/compare?where=kind%3D%3Cu%3Eodd": ".contrast .quote",
        "/export": "a.card",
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
    browser.until(lambda: not browser.all("#waiting"))
    topics = client.topics(collection)
    assert (topics.granularity, topics.stale) == (1, False)
    assert texts(browser, ".topic h2") == [topic.label for topic in topics.items] != []


def test_a_saved_file_explains_words_with_no_server(firefox, tmp_path):
    file = tmp_path / "saved.html"
    file.write_text(as_file(view_of(themegraph.Document(text=MARKUP_TEXT))), encoding="utf-8")
    firefox.get(file.as_uri())

    firefox.one(".ranks a", "baker").click()

    assert texts(firefox, ".drawer h2") == ["baker"]
    firefox.one(".drawer:target .close").click()
    assert not texts(firefox, ".drawer h2")


def test_a_notebook_cell_keeps_its_styles_and_its_links_to_itself(firefox, tmp_path):
    cell = themegraph.analyze(
        themegraph.Document(text=MARKUP_TEXT, title=MARKUP_TITLE)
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


def test_the_api_reference_works_offline(stack, firefox):
    firefox.get(f"{stack.settings().url}/docs")

    assert firefox.one(".opblock-summary-path", "/v1/jobs").is_displayed()
