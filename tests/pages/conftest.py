import json
import uuid

import httpx
import pytest
from lxml import html

from tests.browsers import Browser
from tests.report.samples import MARKUP_TEXT, MARKUP_TITLE, ODD_ID
from tests.texts import EXAMPLES
from themegraph_service.pages.tokens import sign_in_link


class Visitor(httpx.Client):
    """Keeps cookies and follows redirects, as a browser would."""

    def __init__(self, url):
        super().__init__(base_url=url, follow_redirects=True, timeout=60, trust_env=False)

    def page(self, path, **parameters):
        return html.fromstring(self.get(path, params=parameters or None).raise_for_status().text)

    @property
    def csrf(self):
        return self.page("/sign-in").xpath("//meta[@name='csrf']/@content")[0]

    def sign_in(self, path="/sign-in", **form):
        return self.post(path, data={"csrf": self.csrf, **form})


@pytest.fixture
def visitor(stack):
    with Visitor(stack.settings().url) as connected:
        yield connected


@pytest.fixture
def owner(stack, visitor):
    visitor.sign_in(key=stack.settings().api_key.get_secret_value()).raise_for_status()
    return visitor


@pytest.fixture(scope="session")
def firefox():
    with Browser() as started:
        yield started


@pytest.fixture
def browser(stack, firefox):
    """Signed in by a link, and at the home page."""
    firefox.set_window_size(1440, 1000)
    firefox.get(sign_in_link(stack.settings()))
    firefox.one("h1", "Collections")
    return firefox


@pytest.fixture(scope="session")
def rivers(stack, client):
    """A collection with dates and metadata, and markup in its name and in one document."""
    name = f"<i>rivers/{uuid.uuid4().hex[:8]}"
    documents = [
        {"id": stem, "text": (EXAMPLES / f"{stem}.txt").read_text(), "date": date}
        for stem, date in [("peat", "2021"), ("salmon", "2023"), ("beavers", "2023")]
    ]
    odd = {"id": ODD_ID, "title": MARKUP_TITLE, "text": MARKUP_TEXT, "date": "2022"}
    documents.append(odd | {"metadata": {"kind": "<u>odd"}, "options": {"segments": 2}})
    stack.cli("ingest", "-", "--collection", name, input="\n".join(map(json.dumps, documents)))
    assert not client.topics(name, wait=120).stale
    return name
