"""Looking at the levels of topics and editing them, in a real browser."""

from selenium.webdriver.support.select import Select

from tests.feedback import feedback, ids_by_subject

LABEL = "<i>Facilities</i>"


def test_topics_are_renamed_merged_hidden_and_brought_back(stack, browser, client, collection):
    def labels():
        return [heading.text for heading in browser.all(".topic h2")]

    def submit(button, topics):
        """Click, and wait for the next page to list so many topics."""
        page = browser.one("html")
        browser.one("button", button).click()
        browser.until(lambda: browser.one("html") != page and len(labels()) == topics)
        browser.until(lambda: not browser.all("#waiting"))

    client.wait_all(client.submit_many(collection, feedback()))
    ids = ids_by_subject(client.topics(collection, wait=120).items)
    home = f"{stack.settings().url}/collections/{collection}"
    browser.get(home)
    before = labels()
    browser.one("#method", "sort whole documents by subject")
    browser.one("nav[aria-label=Levels] a", "Broader").click()
    browser.one("nav[aria-label=Levels] [aria-current]", "Broader")
    assert labels() == [topic.label for topic in client.topics(collection, level=-1).items]

    browser.get(f"{home}/topics/{ids['wifi']}")
    browser.one("[name=label]").clear()
    browser.one("[name=label]").send_keys(LABEL)
    submit("Rename", topics=4)
    browser.get(f"{home}/topics/{ids['shower']}")
    Select(browser.one("[name=merged_into]")).select_by_visible_text(LABEL)
    submit("Merge", topics=3)
    browser.get(f"{home}/topics/{ids['pizza']}")
    submit("Hide this topic", topics=2)
    assert labels()[0] == LABEL
    assert not browser.all("main i")
    browser.one("#method", "hidden topics: 9")

    submit("Show", topics=3)
    submit("Undo merge", topics=4)
    submit("Undo renaming", topics=4)
    assert (labels(), browser.all("#edits")) == (before, [])
    browser.one("button", "Find topics within documents").click()
    browser.one("#method", "parts within documents, as was asked")
