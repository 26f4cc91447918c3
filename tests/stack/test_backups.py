import stat

import pytest

from tests.stacks import Stack

DOCUMENTS = "/v1/collections/default/documents"


def answers(stack):
    with stack.http() as http:
        routes = [DOCUMENTS, f"{DOCUMENTS}/first", f"{DOCUMENTS}/first/graph"]
        listing, analysis, graph = (http.get(route).raise_for_status().json() for route in routes)
        codebook = http.get("/v1/collections/coded/codebook").json()
        edits = http.get("/v1/collections/coded/topics/edits").json()
    # The graph's link to the Browser is left out: it holds a port and Neo4j's id of the database.
    return (
        listing,
        analysis,
        graph["nodes"],
        graph["edges"],
        codebook["codes"][0],
        edits["items"][0],
    )


@pytest.fixture(scope="module")
def backup(expendable, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "my store.dump"
    with expendable.client() as client:
        client.set_codebook("coded", ["Floods"])
        client.edit_topic("coded", client.topics("coded", wait=120).items[0].id, label="High water")
    expendable.cli("backup", file)
    return file


def test_a_backup_is_one_private_file_and_the_stack_resumes(expendable, backup):
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert expendable.is_ready()


def test_a_new_home_gives_the_same_answers_beside_the_old(expendable, backup, tmp_path):
    with Stack(tmp_path) as restored:
        restored.cli("restore", backup)
        assert answers(restored.up(workers=1)) == answers(expendable)
    assert not restored.processes()


def test_a_store_is_replaced_only_when_asked(expendable, backup, text):
    before = answers(expendable)
    expendable.submit("after the backup", text)
    assert "--replace" in expendable.cli("restore", backup, check=False).stderr
    assert answers(expendable) != before
    expendable.cli("restore", backup, "--replace")
    assert answers(expendable) == before


def test_one_wrong_bit_is_found_before_the_store_is_touched(expendable, backup, tmp_path):
    before = answers(expendable), expendable.status()
    damaged = bytearray(backup.read_bytes())
    damaged[-1] ^= 1
    (tmp_path / "damaged").write_bytes(damaged)
    failed = expendable.cli("restore", tmp_path / "damaged", "--replace", check=False)
    assert "nothing was changed" in failed.stderr
    assert (answers(expendable), expendable.status()) == before


def test_a_file_of_another_kind_is_neither_overwritten_nor_loaded(expendable, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Sample notes.")
    assert "not an older backup" in expendable.cli("backup", notes, check=False).stderr
    assert "was not written by" in expendable.cli("restore", notes, check=False).stderr
    assert notes.read_text() == "Sample notes."
