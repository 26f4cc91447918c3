"""One home's bad day, in order: its disk fills, its log is torn, and then its store is damaged."""

import subprocess
from types import SimpleNamespace

import psutil
import pytest

from tests.disks import SmallDisk
from tests.stacks import Stack, wait_for
from tests.texts import notes
from themegraph_cli.stack import processes

LOG = "neo4j/data/transactions/neo4j/neostore.transaction.db.0"


def statuses(day):
    with day.stack.client() as client:
        return {job.status for job in client.wait_all(day.jobs)}


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """A stack with 40 accepted jobs, whose Neo4j has halted on a full disk and is still running."""
    with (
        SmallDisk(tmp_path_factory.mktemp("disk"), 400) as disk,
        Stack(disk.folder / "home", disk=disk) as stack,
    ):
        (watchdog,) = psutil.Process(stack.up(workers=1).status()["pids"]["neo4j"]).children()
        watchdog.kill()  # It would prevent the tear, which older homes have all the same.
        with stack.client() as client:
            jobs = client.submit_many("notes", notes(40))
        disk.fill()
        with stack.http() as http:
            wait_for(lambda: not http.get("/v1/jobs").is_success)
        yield SimpleNamespace(disk=disk, stack=stack, jobs=jobs)


@pytest.fixture(scope="module")
def torn(full):
    """The same stack, stopped in good order once there was room again."""
    halted_at = (full.stack.files / LOG).stat().st_size
    full.disk.free()
    full.stack.down()
    full.has_torn_log = (full.stack.files / LOG).stat().st_size > halted_at
    return full


@pytest.fixture(scope="module")
def backup(torn, tmp_path_factory):
    file = tmp_path_factory.mktemp("elsewhere") / "store.dump"
    torn.disk.fill()
    torn.stack.cli("backup", file)
    return file


def test_on_a_full_disk_the_api_answers_and_the_supervisor_restarts_parts(full):
    full.stack.kill("redis")
    with full.stack.http() as http:
        paths = ["/healthz", "/readyz", "/metrics", "/v1/collections/notes/documents"]
        assert [http.get(path).status_code for path in paths] == [200, 503, 200, 503]
        refused = http.post("/v1/collections/notes/documents", json={"text": "One more."})
        assert refused.status_code in (503, 507)
    status = full.stack.status()
    assert (status["running"], status["ready"], len(status["pids"])) == (True, False, 4)
    assert "is full" in status["detail"]
    assert processes.supervisor(full.stack.home)


def test_up_says_what_it_waits_for(full):
    with full.stack.spawn("up", "--detach", stderr=subprocess.PIPE, text=True) as up:
        assert "is full" in up.stderr.readline()
        up.terminate()
    assert full.stack.status()["running"]


def test_a_stack_does_not_start_on_a_full_disk_but_is_backed_up(torn, backup):
    assert "Free some space" in torn.stack.cli("up", "--detach", check=False).stderr
    assert not torn.stack.processes()
    assert list(backup.parent.iterdir()) == [backup]


def test_a_torn_log_is_mended_and_every_job_succeeds(torn, backup):
    torn.disk.free(100)  # Enough to read and to delete, but not for new documents.
    (torn.stack.files / LOG).with_suffix(".1").touch()  # As when the disk fills at a rotation.
    assert "is full" in torn.stack.cli("up", "--detach", "--workers", 1).stdout
    assert ("Cut " in (torn.stack.files / "logs/neo4j.log").read_text()) >= torn.has_torn_log
    torn.disk.free()
    assert statuses(torn) == {"succeeded"}
    assert torn.stack.cli("check").returncode == 0


def test_damage_before_committed_work_is_reported_and_nothing_is_cut(torn, backup):
    torn.stack.up(workers=1)
    log = torn.stack.files / LOG
    with torn.stack.client() as client:
        start = log.stat().st_size
        client.submit_many("notes", notes(40, seed=1))
        client.submit_many("notes", notes(1, seed=2))
    processes.kill(processes.marked(torn.stack.home))
    damaged = bytearray(log.read_bytes())
    damaged[start + 1000 : start + 1200] = b"\xff" * 200
    log.write_bytes(damaged)

    failed = torn.stack.cli("up", "--detach", "--workers", 1, check=False)
    assert "recovery not possible" in failed.stderr and "themegraph restore" in failed.stderr
    assert log.read_bytes() == damaged

    torn.stack.cli("restore", backup, "--replace")
    torn.stack.up(workers=1)
    assert statuses(torn) == {"succeeded"}
