import time
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html
from selenium.webdriver import Keys

from themegraph_service.guide import slides


def query_in(link):
    return parse_qs(urlsplit(link).query)["arg"][0]


@pytest.fixture(scope="module")
def newest(stack, client, library):
    """The guide's queries start from the newest document. Other tests may leave a trivial one."""
    text = client.document(library, "examples/beavers.txt").text
    for name in ("first", "second"):
        client.wait(client.submit("guide", text, id=name, date="2024", metadata={"site": "north"}))
    yield
    client.delete_collection("guide")


@pytest.mark.parametrize("place", range(len(slides())), ids=[slide.title for slide in slides()])
def test_each_query_of_the_guide_finds_something_and_only_reads(http, store, newest, place):
    query = html.fromstring(http.get("/browser/guide").text).xpath("//pre")[place + 1].text

    with store.session() as session:
        result = session.run(query)
        assert list(result)
        assert result.consume().query_type == "r"


def test_links_open_a_documents_and_a_topics_graph(http, store, client, library):
    document = f"/v1/collections/{library}/documents/examples%2Fpeat.txt"
    graph, topic = http.get(f"{document}/graph").json(), client.topics(library).items[0]
    expected = {graph["browser_url"]: graph["nodes"][0]["name"], topic.browser_url: topic.label}

    for link, caption in expected.items():
        assert not set("&#") & set(query_in(link)), "the Browser would cut the query short"
        with store.session() as session:
            nodes = session.run(query_in(link)).graph().nodes
        assert caption in {node.get("name") or node.get("label") for node in nodes}
        assert 1 < len(nodes) <= 30


def test_neo4j_browser_plays_the_guide_and_draws_words_in_its_style(stack, browser, newest):
    def run(command):
        browser.one("#monaco-main-editor", command)
        browser.one("[data-testid=editor-Run]").click()

    def is_playing():
        """Just after it connects, the Browser can miss a click, or refuse a host that it allows."""
        time.sleep(1)
        if any(":style" in block.text for block in browser.all("pre.runnable")):
            return True
        if ":play" in browser.one("#monaco-main-editor").text:
            run(":play")
        for frame in browser.all("[data-testid=frame]"):
            if "not allowed" in frame.text:
                frame.find_element("css selector", "[data-testid=rerunFrameButton]").click()
        return False

    settings = stack.settings()
    browser.get(browser.one("a", "guide in Neo4j Browser").get_attribute("href"))
    browser.one("[data-testid=username]").send_keys(settings.neo4j_user)
    password = settings.neo4j_password.get_secret_value()
    browser.one("[data-testid=password]").send_keys(password, Keys.ENTER)
    # Its own welcome shows once it has read the server's list of hosts that guides may come from.
    browser.one("[data-testid=frameCommand]", ":play start")

    browser.until(is_playing)
    browser.one("pre.runnable", ":style").click()
    run(":style")
    browser.one("[data-testid=frameContents]", "node.Word")
    for title in ("Your collections", "A theme graph"):
        browser.one("[data-testid=nextSlide]").click()
        browser.one("h3", title)
    browser.one("pre.runnable", "THEME_FLOWS").click()
    run("THEME_FLOWS")

    browser.one("g.node", "beaver")
    assert browser.all("g.node circle[fill='#9ADFE7']")
