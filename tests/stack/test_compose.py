"""docker-compose.yml, as far as it can be tested without a Docker engine."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.stacks import Stack, wait_for
from themegraph.runtime import downloads
from themegraph_cli.stack.home import LISTENERS, PARTS, variable


@pytest.fixture(scope="module")
def services(pytestconfig, tmp_path_factory):
    compose = downloads.programs("docker-compose", ["docker-compose"]) / "bin" / "docker-compose"
    file = pytestconfig.rootpath / "docker-compose.yml"
    without_dotenv = tmp_path_factory.mktemp("compose")
    command = [
        compose,
        "-f",
        file,
        "--project-directory",
        without_dotenv,
        "config",
        "--format=json",
    ]
    config = subprocess.check_output(command, env={"PATH": os.environ["PATH"]})
    return json.loads(config)["services"]


def test_containers_run_the_commands_that_up_runs(services):
    commands = {name: service["command"] for name, service in services.items()}
    assert commands == {part: ["themegraph", "run", part] for part in PARTS}


def test_ports_are_published_on_loopback_and_workers_can_be_scaled(services):
    hosts = {port["host_ip"] for service in services.values() for port in service.get("ports", [])}
    assert hosts == {"127.0.0.1"}
    assert not {"ports", "container_name"} & set(services["worker"])
    assert "ports" not in services["redis"]


def test_the_containers_commands_and_health_checks_make_a_working_stack(services, tmp_path, text):
    """Each container is a plain process here, with loopback for its network."""
    environment = services["api"]["environment"]
    assert all(service["environment"] == environment for service in services.values())
    assert not [name for name in environment if "PASSWORD" in name or "KEY" in name]
    ports = set(map(variable, LISTENERS))  # Left to the home, since fixed ones may be taken here.
    hosts = {variable(host): "127.0.0.1" for _, host in LISTENERS.values()}
    assert ports | set(hosts) <= set(environment)
    stack = Stack(tmp_path, {n: v for n, v in environment.items() if n not in ports} | hosts)

    def is_healthy(part):
        _, _, *arguments = services[part]["healthcheck"]["test"]
        return stack.cli(*arguments, check=False).returncode == 0

    with ExitStack() as running:
        for part in PARTS:
            process = running.enter_context(stack.spawn(*services[part]["command"][1:]))
            running.callback(process.terminate)
        wait_for(lambda: stack.settings().api_key)
        stack.wait_until_ready()
        assert all(map(is_healthy, PARTS))
        assert stack.submit("first", text)["keywords"]
        assert stack.status()["ready"]
        assert "Stop it" in stack.cli("backup", tmp_path / "dump", check=False).stderr
    assert not any(map(is_healthy, PARTS))
