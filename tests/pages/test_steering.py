"""Looking at the levels of topics and editing them, in a real browser."""

from selenium.webdriver.support.select import Select

from tests.feedback import feedback, ids_by_subject

LABEL = "<i>Facilities</i>"


def test_topics_are_renamed_merged_hidden_and_brought_back(stack, browser, client, collection):
    def labels():
        return [heading.text for heading in browser.all(".ranking h2")]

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
    browser.one(".menu summary", "Level").click()
    browser.one(".menu a", "Broader").click()
    browser.one(".menu summary", "broader")
    assert set(labels()) == {topic.label for topic in client.topics(collection, level=-1).items}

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

    browser.one(".tabs a", "Codebook").click()
    browser.one(".code [name=terms]").send_keys("car\nvan, trailer")
    browser.one("button", "Save").click()
    browser.one("[role=alert]", "no name")
    browser.one(".code [name=name]").send_keys(LABEL)
    browser.one("button", "Save").click()
    browser.until(lambda: not browser.all("[role=alert]"))
    browser.one("button", "Add a code").click()
    browser.switch_to.active_element.send_keys("Not yet saved")
    browser.until(lambda: not browser.all("#waiting"))
    assert browser.switch_to.active_element.get_property("value") == "Not yet saved"
    (code,) = client.codebook(collection).codes
    assert (code.name, code.terms) == (LABEL, ["car", "van, trailer"])

    browser.get(home)
    browser.one("button", "Find topics within documents").click()
    browser.one("#method", "parts within documents, as was asked")
