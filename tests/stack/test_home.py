import os
import socket
import stat

import pytest

from themegraph.errors import ConflictError, InputError
from themegraph_cli.stack.home import PARTS, own_parts, prepare


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("THEMEGRAPH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("THEMEGRAPH_HOME", str(tmp_path / "home"))


def test_secrets_and_ports_are_generated_once_into_a_private_file():
    first = prepare(PARTS)
    assert prepare(PARTS) == first
    assert stat.S_IMODE(first.settings_file.stat().st_mode) == 0o600
    assert len({first.port, first.bolt_port, first.browser_port, first.redis_port}) == 4
    assert own_parts(first) == list(PARTS)


def test_two_homes_share_no_secret(tmp_path, monkeypatch):
    first = prepare()
    monkeypatch.setenv("THEMEGRAPH_HOME", str(tmp_path / "other"))
    second = prepare()
    assert first.api_key != second.api_key
    assert first.neo4j_password != second.neo4j_password
    assert first.redis_url != second.redis_url


def test_a_port_taken_while_the_stack_was_down_moves_and_its_url_follows():
    before = prepare()
    with socket.create_server(("127.0.0.1", before.bolt_port)):
        assert prepare() == before
        after = prepare(PARTS)
    assert after.bolt_port != before.bolt_port
    assert after.neo4j_uri == f"bolt://127.0.0.1:{after.bolt_port}"
    assert (after.port, after.redis_url) == (before.port, before.redis_url)
    assert after.neo4j_password == before.neo4j_password
    assert "neo4j" in own_parts(after)


def test_a_port_that_the_user_chose_is_never_swapped(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("THEMEGRAPH_PORT", str(taken.getsockname()[1]))
        with pytest.raises(ConflictError, match="set THEMEGRAPH_PORT to a free port"):
            prepare(PARTS)


def test_a_server_named_in_the_file_is_the_users_and_stays_there():
    with prepare().settings_file.open("a") as file:
        file.write("# Ours.\nTHEMEGRAPH_NEO4J_URI=bolt://127.0.0.1:1\n")
    settings = prepare(["redis", "api"])
    assert settings.neo4j_uri == "bolt://127.0.0.1:1"
    assert own_parts(settings) == ["redis", "worker", "api"]
    assert "# Ours." in settings.settings_file.read_text()


def test_the_password_of_the_users_own_server_is_not_written_down(monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_NEO4J_URI", "bolt://127.0.0.1:1")
    monkeypatch.setenv("THEMEGRAPH_NEO4J_PASSWORD", "sample password")
    assert "sample password" not in prepare().settings_file.read_text()


def test_a_password_chosen_for_the_first_start_is_remembered(monkeypatch):
    monkeypatch.setenv("THEMEGRAPH_NEO4J_PASSWORD", "it's a #sample")
    prepare()
    monkeypatch.delenv("THEMEGRAPH_NEO4J_PASSWORD")
    assert prepare().neo4j_password.get_secret_value() == "it's a #sample"


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "home").write_text("a file")
    with pytest.raises(InputError, match="THEMEGRAPH_HOME must be a folder"):
        prepare()
