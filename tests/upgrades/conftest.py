"""A stack that starts from a backup of the released format 1. See format1/make.py."""

import json
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.stacks import Stack, wait_for
from tests.workers.conftest import running, succeeds
from themegraph_cypher.requirements import check_server
from themegraph_cypher.store import Store
from themegraph_service.app import create_app

FORMAT_1 = Path(__file__).parent / "format1"
FACTS = json.loads((FORMAT_1 / "facts.json").read_text())
EXPORTED = [
    json.loads(line) for line in (FORMAT_1 / "rivers.jsonl").read_text("utf-8").splitlines()
]
FOR_EVER = {"THEMEGRAPH_JOB_RETENTION": "1e10"}  # or the backup's failed job would have expired


@pytest.fixture(scope="package")
def old_home(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("format1"), FOR_EVER) as stack:
        stack.cli("restore", FORMAT_1 / "store.dump")
        yield stack


@pytest.fixture(scope="package")
def interruptions(old_home):
    """Kill the upgrade inside each step that visits documents, and then Neo4j too.

    Gives what the API answered after each kill, by route.
    """
    settings, seen = old_home.settings(), []
    owner = {"Authorization": f"Bearer {settings.api_key.get_secret_value()}"}
    command = [sys.executable, Path(__file__).with_name("dying_upgrade.py")]
    with running(old_home, "neo4j"), closing(Store(settings)) as store:
        wait_for(lambda: succeeds(lambda: check_server(store)))
        api = create_app(settings).test_client()
        while (status := subprocess.run(command, env=old_home.env).returncode) == -signal.SIGKILL:
            routes = ("/healthz", "/readyz", "/v1/collections/rivers/documents")
            seen.append({route: api.get(route, headers=owner) for route in routes})
        assert status == 0
    return seen


@pytest.fixture(scope="package")
def stack(old_home, interruptions):
    """The half-upgraded home, after `up` and no other command."""
    return old_home.up(workers=1)


@pytest.fixture(scope="package")
def client(stack):
    with stack.client() as connected:
        yield connected


@pytest.fixture(scope="package")
def store(stack):
    with closing(Store(stack.settings())) as connected:
        yield connected
