"""One real stack for the whole run. Each test that writes gets a collection of its own."""

import os
import uuid
from contextlib import closing

import pytest
from hypothesis import settings

from tests.stacks import Stack
from tests.texts import EXAMPLES
from themegraph_cypher.store import Store

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure():
    """The tests' servers are short-lived, and Java's optimiser would take half their CPU."""
    os.environ.setdefault("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")


@pytest.fixture(scope="session")
def stack(tmp_path_factory):
    """THEMEGRAPH_TEST_HOME names a home that is already up, to spare a start while developing."""
    if running := os.environ.get("THEMEGRAPH_TEST_HOME"):
        yield Stack(running)
        return
    with Stack(tmp_path_factory.mktemp("home")) as started:
        yield started.up()


@pytest.fixture(scope="session")
def client(stack):
    with stack.client() as connected:
        yield connected


@pytest.fixture
def http(stack):
    with stack.http() as connected:
        yield connected


@pytest.fixture(scope="session")
def store(stack):
    with closing(Store(stack.settings())) as connected:
        yield connected


@pytest.fixture(scope="session")
def cypher(store):
    """Runs any query, and gives its rows."""

    def run(query, **parameters):
        with store.session() as session:
            return session.run(query, parameters).data()

    return run


@pytest.fixture
def collection():
    return f"test-{uuid.uuid4().hex[:8]}"


@pytest.fixture(scope="session")
def library(stack, client):
    """The name of a collection that holds examples/, with fresh topics. Do not change it."""
    stack.cli("ingest", EXAMPLES, "--collection", "library")
    assert not client.topics("library", wait=120).stale
    return "library"
