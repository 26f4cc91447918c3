"""A second Neo4j and Redis, whose parts the tests start, stop and break one by one."""

import os
import signal
import subprocess
from contextlib import closing, contextmanager, suppress

import httpx
import pytest

from tests.stacks import Stack, wait_for
from themegraph.errors import UnavailableError
from themegraph_cypher import attempts
from themegraph_cypher.requirements import check_server
from themegraph_cypher.store import Store
from themegraph_workers.ingestion import ingest


@contextmanager
def running(stack, part, **settings):
    """One part, as `themegraph run` starts it. Its whole process group goes at the end."""
    env = {f"THEMEGRAPH_{name.upper()}": str(value) for name, value in settings.items()}
    with (stack.home / f"{part}.log").open("ab") as log:
        output = {"stdout": log, "stderr": subprocess.STDOUT, "start_new_session": True}
        process = Stack(stack.home, env).spawn("run", part, **output)
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def query(store, text, **parameters):
    with store.session() as session:
        return session.run(text, parameters).data()


def drain(store):
    """Be the one worker."""
    while claims := attempts.claim(store, "test/1"):
        ingest(store, claims)


def succeeds(attempt):
    try:
        attempt()
    except (UnavailableError, httpx.TransportError):
        return False
    return True


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    """Servers only: no worker runs unless a test starts one."""
    bare = Stack(tmp_path_factory.mktemp("parts"))
    with running(bare, "redis"), running(bare, "neo4j"):
        wait_for(lambda: bare.settings().api_key)
        with closing(Store(bare.settings())) as store:
            wait_for(lambda: succeeds(lambda: check_server(store)))
        yield bare


@pytest.fixture(scope="package")
def store(stack):
    with closing(Store(stack.settings())) as connected:
        yield connected


@pytest.fixture(scope="package")
def client(stack):
    with running(stack, "api", max_queued_jobs=100), stack.client() as connected:
        wait_for(lambda: succeeds(lambda: list(connected.keys())))
        yield connected
