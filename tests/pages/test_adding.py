"""The Add page, in a real browser."""

import os
import signal

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

from tests.conftest import EXAMPLES
from tests.files import message, workbook
from tests.pages.test_workbench import assert_markup_is_text, texts
from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE

MOSS = "Moss holds <b>water</b> on the northern slopes."
PEAT = "Peat stores more carbon than the forests do."
WEIR = "The weir below the mill leaks every spring."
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
PRESS_TWICE = "arguments[0].click(); arguments[0].click()"


@pytest.fixture
def adding(stack, browser, collection):
    browser.get(f"{stack.settings().url}/add?collection={collection}")
    browser.one("#jobs", "A new collection")


@pytest.fixture
def choose(browser, tmp_path):
    def files(contents):
        for name, content in contents.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        browser.one("#files").send_keys("\n".join(str(tmp_path / name) for name in contents))

    return files


@pytest.fixture
def ids(client, collection):
    return lambda: [info.id for info in client.documents(collection)]


def confirm(browser, documents):
    browser.one(".table [name=add]:enabled", f"Add {documents} document").click()


def test_a_spreadsheet_goes_from_the_first_page_to_its_topics(browser, choose, client, collection):
    sheet = f"""\
No,When,Likes,Dislikes,Site
1,01/02/2024,"{PEAT}
It is wet there.",{WEIR},North

2,03/02/2024,,{MOSS},North
3,04/02/2024,,{PEAT},South
4,05/02/2024,{MOSS},{WEIR},South
4,06/02/2024,{PEAT},{WEIR},South
"""
    browser.one("header a", "Add").click()
    browser.one("summary", "Options").click()
    browser.one("[name=stop_words]").send_keys("peat, forests")
    choose({f"{collection}.csv": sheet})

    problem = browser.one(".table .refusal").text
    assert "as “Text”, or make a document of each with “Use every open question”" in problem
    assert not browser.one(".table [name=add]").is_enabled()
    browser.one(".table .chips label", "Likes").click()
    browser.one(".remarks", "Give “Order in dates: Day first”")
    Select(browser.one("[name=date_order]")).select_by_value("dmy")
    Select(browser.one("[name=id_column]")).select_by_value("No")
    browser.one(".remarks", "The id '4' is also in row 6")
    assert texts(browser, ".table tbody th") == ["2", "4", "5", "6", "7"]
    assert texts(browser, ".table thead bdi") == ["Likes", "When", "No", "Dislikes", "Site"]
    assert_markup_is_text(browser)
    confirm(browser, 2)

    assert "Not added: 3." in browser.one("#progress", "Added 2 documents").text
    blank, repeated = texts(browser, "#refusals li")
    assert "nothing to analyse in 'Likes'" in blank
    assert ("Rows 4–5." in blank, "Row 7." in repeated) == (True, True)
    first, last = client.documents(collection)
    assert (first.id, first.date, last.id, last.metadata["Site"]) == (
        "1",
        "2024-02-01",
        "4",
        "South",
    )
    assert "peat" not in " ".join(first.keyphrases).lower()
    browser.one("#onward").click()
    browser.one("h1", collection)


def test_the_page_asks_before_it_replaces_or_deletes_a_row(browser, adding, choose, ids):
    def send(name, *rows):
        choose({name: workbook(One=[["id", "text"], *rows])})
        confirm(browser, len(rows))

    send("one.xlsx", [1, PEAT], [2, MOSS])
    browser.one("#progress", "Added 2 documents")

    send("two.xlsx", [1, WEIR])
    assert "Give “Keep both” to keep both" in browser.one(".question", "id is taken").text
    assert ids() == ["1", "2"]
    browser.one(".question button", "Keep both").click()
    browser.one("#progress", "Added 1 document")

    send("one.xlsx", [1, PEAT])
    assert MOSS in browser.one(".question", "no longer has 1 row").text
    assert_markup_is_text(browser)
    assert ids() == ["1", "2", "two.xlsx/1"]
    browser.one(".question button", "Delete 1 row").click()
    browser.one(".note", "deleted 1 row")
    assert ids() == ["1", "two.xlsx/1"]


def test_a_dropped_folder_gives_its_documents_rows_and_mail(browser, adding, ids):
    folder = {
        "deep": {"floods.md": (EXAMPLES / "floods.md").read_text()},
        "rows.csv": "id,text,date\nr1,Eels swim.,2024\nr2,,2024\n",
        "mail": {
            "cur": {"17.host:2,S": message(PEAT).as_string()},
            ".Sent": {"cur": {"17.host:2,S": message(WEIR).as_string()}},
            "settings.json": "{}",
        },
        **dict.fromkeys(["photo.jpg", ".hidden.txt"], "Not a document."),
    }

    browser.execute_script(DROP, "my notes", folder)

    outcome = browser.one("#progress", "Added 4 documents").text
    assert "Not added: 1. Files passed over, as they are not documents: 1." in outcome
    assert "Row 3." in browser.one("#refusals", "1 row of my notes/rows.csv").text
    names = ["deep/floods.md", "mail/.Sent/17.host.eml", "mail/17.host.eml"]
    assert ids() == [*(f"my notes/{name}" for name in names), "r1"]


def test_the_page_tells_what_became_of_each_file(browser, adding, choose, client, collection):
    damaged = {f"<b>{number}.pdf": "%PDF-1.7 and then nothing" for number in range(6)}
    choose({**damaged, "empty.txt": "", "moss.txt": "\0" * 9, "peat.txt": PEAT, "weir.txt": WEIR})

    assert "Not added: 8." in browser.one("#progress", "Added 2 documents").text
    browser.until(lambda: len(browser.all("#jobs :is(.failed, .succeeded)")) == 9)
    assert "empty.txt is empty" in browser.one("#refusals").text
    assert_markup_is_text(browser)
    retry = browser.one("#jobs .failed", "<b>0.pdf is damaged").find_element("tag name", "button")
    failed = client.job(retry.get_attribute("data-job"))
    retry.click()
    browser.until(lambda: client.job(failed).finished not in (failed.finished, None))
    browser.one("#progress", "Added 2 documents")

    name = browser.one("#collection")
    name.send_keys(Keys.CONTROL, "a", Keys.NULL, f"{collection.upper()} ")
    client.delete(collection, "peat.txt")
    choose({"moss.txt": MOSS})
    assert "Not added" not in browser.one("#progress", "Added 1 document").text
    browser.one("#jobs .succeeded", "moss.txt")
    assert texts(browser, "#jobs .succeeded a") == ["moss.txt", "weir.txt"]
    assert sorted(texts(browser, "#jobs .failed strong")) == list(damaged)
    browser.one("#jobs button[aria-label^=Dismiss]").click()
    browser.until(lambda: len(browser.all("#jobs .failed")) == 5)
    browser.one("#jobs button", "Dismiss all").click()
    browser.until(lambda: not browser.all("#jobs .failed"))


def test_a_double_press_adds_a_text_once(browser, adding, ids):
    browser.one("summary", "paste").click()
    browser.one("#paste [name=title]").send_keys(MARKUP_TITLE)
    text = browser.one("textarea")
    browser.execute_script("arguments[0].value = arguments[1]", text, MARKUP_TEXT)

    browser.execute_script(PRESS_TWICE, browser.one("#paste button"))

    assert browser.one("#progress", "Added").text == "Added 1 document"
    assert len(ids()) == 1
    text.send_keys("  ")
    browser.one("#paste button").click()
    browser.one("#progress", "Nothing was added")
    browser.one(".job.succeeded a").click()
    assert browser.one(".document h1").text == MARKUP_TITLE
    assert texts(browser, ".text p") == MARKUP_TEXT.strip().split("\n\n")
    assert_markup_is_text(browser)


def test_an_upload_outlasts_an_outage_and_a_restart(stack, browser, adding, choose, ids):
    notes = {f"{number}.txt": f"{WEIR} That was in {1990 + number}." for number in range(8)}
    pids = stack.status()["pids"]
    os.kill(pids["neo4j"], signal.SIGSTOP)
    try:
        choose(notes)
        browser.one("#progress", "Waiting for themegraph")
        os.kill(pids["api"], signal.SIGKILL)
    finally:
        os.kill(pids["neo4j"], signal.SIGCONT)

    assert "Not added" not in browser.one("#progress", "Added 8 documents").text
    stack.wait_until_ready()
    assert stack.status()["pids"]["api"] != pids["api"]
    assert ids() == list(notes)
