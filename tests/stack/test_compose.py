"""docker-compose.yml, as far as it can be tested without a Docker engine."""

import json
import os
import subprocess
from contextlib import ExitStack

import pytest

from tests.stacks import Stack, wait_for
from tests.texts import EXAMPLES
from themegraph.runtime import downloads
from themegraph.runtime.settings import Settings
from themegraph_cli.stack.home import LISTENERS, PARTS, variable


def services_with(dotenv, folder):
    """The services as Compose reads them, beside a .env file that holds these settings."""
    (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in dotenv.items()))
    compose = downloads.programs("docker-compose", ["docker-compose"]) / "bin" / "docker-compose"
    file = EXAMPLES.parent / "docker-compose.yml"
    command = [compose, "-f", file, "--project-directory", folder, "config", "--format=json"]
    config = subprocess.check_output(command, env={"PATH": os.environ["PATH"]})
    return json.loads(config)["services"]


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    return services_with({}, tmp_path_factory.mktemp("compose"))


def test_links_name_the_ports_that_are_published(tmp_path):
    ports = {"PORT": "9000", "BOLT_PORT": "9001", "BROWSER_PORT": "9002"}
    services = services_with({variable(name): port for name, port in ports.items()}, tmp_path)
    environment = services["api"]["environment"]
    settings = Settings(**{n.removeprefix(variable("")).lower(): v for n, v in environment.items()})
    assert (settings.url, settings.browser_url) == (
        "http://127.0.0.1:9000",
        "http://127.0.0.1:9002",
    )
    published = [port for service in services.values() for port in service.get("ports", [])]
    assert {(port["published"], port["target"]) for port in published} == {
        (port, int(port)) for port in ports.values()
    }
    assert settings.bolt_port == 9001


@pytest.mark.parametrize("part", ["neo4j", "redis"])
def test_the_container_of_a_server_that_the_user_brought_stays_up_and_healthy(
    expendable, part, tmp_path
):
    theirs = expendable.settings()
    dotenv = {
        "THEMEGRAPH_NEO4J_URI": theirs.neo4j_uri,
        "THEMEGRAPH_NEO4J_PASSWORD": theirs.neo4j_password.get_secret_value(),
        "THEMEGRAPH_REDIS_URL": theirs.redis_url.get_secret_value(),
    }
    service = services_with(dotenv, tmp_path)[part]
    stack = Stack(tmp_path / "home", service["environment"])
    with stack.spawn(*service["command"][1:], stdout=subprocess.PIPE, text=True) as container:
        assert "Idle" in container.stdout.readline()
        healthy = stack.cli(*service["healthcheck"]["test"][2:], check=False).returncode == 0
        is_running = container.poll() is None
        container.terminate()
    assert healthy and is_running


def test_containers_run_the_commands_that_up_runs(services):
    commands = {name: service["command"][:3] for name, service in services.items()}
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
