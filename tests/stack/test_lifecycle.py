import signal
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest
import redis

from tests.ports import free_port
from tests.stacks import Stack, wait_for


@pytest.fixture
def borrower(expendable, tmp_path):
    """A home that is given another's servers, and has a cache with nothing but the models."""
    lender = expendable.settings()
    (tmp_path / "cache").mkdir()
    for model in lender.cache.glob("*_core_*"):
        (tmp_path / "cache" / model.name).symlink_to(model)
    env = {
        "THEMEGRAPH_CACHE": str(tmp_path / "cache"),
        "THEMEGRAPH_ENCODER": "none",
        "THEMEGRAPH_NEO4J_URI": lender.neo4j_uri,
        "THEMEGRAPH_NEO4J_PASSWORD": lender.neo4j_password.get_secret_value(),
        "THEMEGRAPH_REDIS_URL": lender.redis_url.get_secret_value(),
    }
    with Stack(tmp_path / "home", env) as stack:
        yield stack


def listeners(stack):
    return {
        (connection.laddr.ip.removeprefix("::ffff:"), connection.laddr.port)
        for process in stack.processes()
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }


def test_status_names_each_parts_main_process(expendable):
    status = expendable.status()
    processes = {part: psutil.Process(pid) for part, pid in status["pids"].items()}
    assert status["ready"] and status["encoder"]
    assert processes["neo4j"].name() == "java"
    assert processes["redis"].name() == "redis-server"
    assert processes["api"].children() and processes["worker"].children()
    assert len({process.ppid() for process in processes.values()}) == 1


def test_everything_listens_on_loopback_at_the_stated_ports(expendable):
    status = expendable.status()
    ports = [urlsplit(status[name]).port for name in ("api_url", "browser_url", "bolt_uri")]
    ports.append(expendable.settings().redis_port)
    assert listeners(expendable) == {("127.0.0.1", port) for port in ports}


def test_redis_wants_its_password(expendable):
    with pytest.raises(redis.AuthenticationError):
        redis.Redis("127.0.0.1", expendable.settings().redis_port, retry=None).ping()


def test_a_second_up_changes_nothing(expendable):
    before = expendable.status()
    assert "running already" in expendable.cli("up").stdout
    assert expendable.status() == before


def test_killed_parts_come_back_on_their_ports_without_orphans(expendable, text):
    ports = listeners(expendable)
    pids = expendable.status()["pids"]
    children = [child for pid in pids.values() for child in psutil.Process(pid).children(True)]
    for part in ["neo4j", "worker", "api", *["redis"] * 4]:
        expendable.kill(part)
    expendable.wait_until_ready()
    assert expendable.submit("after the kills", text)["keywords"]
    assert listeners(expendable) == ports
    assert children and not set(children) & set(expendable.processes())


def test_no_secret_shows_in_arguments_logs_or_messages(expendable):
    settings = expendable.settings()
    shown = [" ".join(process.cmdline()) for process in expendable.processes()]
    shown += [log.read_text() for log in expendable.home.rglob("*.log")]
    shown += [expendable.cli("status").stdout, expendable.cli("up").stdout]
    secrets = [
        settings.api_key.get_secret_value(),
        settings.neo4j_password.get_secret_value(),
        urlsplit(settings.redis_url.get_secret_value()).password,
    ]
    assert "Ready to accept connections" in "".join(shown)
    assert not [secret for secret in secrets if secret in "".join(shown)]


def test_servers_of_the_users_own_are_neither_fetched_nor_started(borrower):
    status = borrower.up(workers=1).status()
    assert set(status["pids"]) == {"api", "worker"}
    assert status["browser_url"] is None
    assert all("_core_" in each.name for each in borrower.settings().cache.iterdir())
    assert "THEMEGRAPH_NEO4J_URI" in borrower.cli("backup", "unused", check=False).stderr

    # Even what a killed supervisor left behind is stopped.
    psutil.Process(status["pids"]["api"]).parent().kill()
    assert borrower.status()["pids"] == status["pids"]
    borrower.down()
    assert not borrower.processes()
    assert borrower.status()["pids"] == {}


def test_a_stack_starts_without_an_encoder_that_it_cannot_fetch(borrower):
    del borrower.env["THEMEGRAPH_ENCODER"]
    borrower.env |= {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "NO_PROXY": "127.0.0.1"}
    assert "by words alone" in borrower.cli("up", "--detach", "--workers", 1).stderr
    assert "by words alone" in borrower.cli("status").stdout
    assert "Could not fetch" in borrower.cli("fetch", "--language", "en", check=False).stderr


def test_the_api_can_listen_on_ipv6(borrower):
    borrower.env["THEMEGRAPH_HOST"] = "::1"
    assert borrower.up(workers=1).status()["api_url"].startswith("http://[::1]:")
    with borrower.client() as client:
        assert client.document("default", "first").text


def test_a_wrong_password_for_the_users_server_is_reported_before_anything_starts(borrower):
    borrower.env["THEMEGRAPH_NEO4J_PASSWORD"] = "mistyped"
    failed = borrower.cli("up", "--detach", check=False)
    assert "Cannot use the server in THEMEGRAPH_NEO4J_URI" in failed.stderr
    assert not borrower.home.joinpath("logs").exists()


def test_ctrl_c_leaves_no_process(borrower):
    with borrower.spawn("up", "--workers", 1, stdout=subprocess.PIPE, text=True) as up:
        assert any("Ctrl-C" in line for line in up.stdout)
        up.send_signal(signal.SIGINT)
        assert up.wait() == 0
    assert not borrower.processes()


def test_an_interrupted_start_leaves_no_process(borrower):
    with borrower.spawn("up", "--detach", "--workers", 1) as up:
        wait_for(lambda: len(borrower.processes()) > 2)
        up.terminate()
        assert up.wait() != 0
    assert not borrower.processes()


def test_a_part_that_cannot_start_is_reported_with_its_log(tmp_path):
    with Stack(tmp_path, {"THEMEGRAPH_NEO4J_HEAP": "1m"}) as stack:
        failed = stack.cli("up", "--detach", "--workers", 1, check=False)
        assert failed.returncode == 1
        assert "The neo4j part failed" in failed.stderr
        assert "heap" in failed.stderr
        assert not stack.processes()


def test_a_home_that_never_started_says_so_and_stays_empty(tmp_path):
    stack = Stack(tmp_path)
    assert "themegraph up" in stack.cli("status", check=False).stderr
    assert "not running" in stack.cli("down").stdout
    assert not list(tmp_path.iterdir())
