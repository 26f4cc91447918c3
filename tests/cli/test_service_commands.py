import json
import shutil
import socket
from pathlib import Path

import pytest

from tests.texts import EXAMPLES


def test_ingest_sends_only_what_changed_and_prunes_on_request(ask, client, collection):
    shutil.copytree(EXAMPLES, "in")
    client.wait(client.submit(collection, "Moss holds water.", id="typed"))
    assert "5 created" in ask("ingest", "in", "-c", collection).stdout

    Path("in/peat.txt").write_text("Peat stores carbon.")
    Path("in/salmon.txt").unlink()
    assert "1 replaced, 3 unchanged." in ask("ingest", "in", "-c", collection).stdout
    assert len(list(client.jobs(collection))) == 7
    assert "4 unchanged, 1 pruned" in ask("ingest", "in", "-c", collection, "--prune").stdout
    ids = [info.id for info in client.documents(collection)]
    assert ids == ["in/beavers.txt", "in/floods.md", "in/meeting.vtt", "in/peat.txt", "typed"]
    assert "4 replaced" in ask("ingest", "in", "-c", collection, "--top", 2).stdout


def test_an_emptied_folder_prunes_nothing(ask, client, collection):
    Path("in").mkdir()
    Path("in/a.txt").write_text("Moss holds water.")
    ask("ingest", "in", "-c", collection)
    Path("in/a.txt").unlink()
    assert "Nothing was pruned" in ask("ingest", "in", "-c", collection, "--prune", status=1).stderr
    assert len(list(client.documents(collection))) == 1


def test_ingest_names_what_failed_and_takes_details_from_a_manifest(ask, client, collection):
    Path("in").mkdir()
    Path("in/bad.docx").write_bytes(b"PK not a document")
    Path("in/good.txt").write_text("Moss holds water.")
    Path("list.csv").write_text("file,title,date,site\nin/good.txt,On moss,2022-02-03,north\n")
    result = ask("ingest", "in", "-c", collection, "--manifest", "list.csv", status=1)
    assert "in/bad.docx" in result.stderr
    assert "1 created, 1 failed" in result.stdout
    (info,) = client.documents(collection)
    assert (info.title, info.date, info.metadata) == ("On moss", "2022-02-03", {"site": "north"})


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("search spawning gravel --limit 3", "examples/salmon.txt"),
        ("keyphrases", "beaver"),
        ("mentions weirs", "examples/salmon.txt"),
        ("term weirs", "Shares sentences with"),
        ("similar examples/beavers.txt", "examples/floods.md"),
        ("topics", "Terms:"),
        ("topics --level -1", "by meaning and words"),
        ("rising", "do not make an earlier and a later period"),
        ("codebook", "There is no codebook"),
        ("path bog weir", "→ weir"),
        ("summary peat --words 50", "examples/peat.txt"),
        ("trends --term dam", "no date"),
        ("compare --until 2019 --other-since 2020", "The other group"),
        ("explain examples/beavers.txt dam", "ThemeRank"),
        ("documents", "examples/meeting.vtt"),
        ("show examples/meeting.vtt", "Segments"),
        ("jobs --status succeeded", "examples/peat.txt"),
    ],
)
def test_each_question_prints_text_and_json(ask, library, command, expected):
    arguments = [*command.split(), "-c", library]
    assert expected in ask(*arguments).stdout
    assert json.loads(ask(*arguments, "--format", "json").stdout)


def test_export_writes_a_file_or_leaves_the_old_one(ask, library):
    ask("export", "-c", library, "-o", "out.jsonl")
    assert Path("out.jsonl").read_bytes() == ask("export", "-c", library).stdout_bytes
    assert "no collection" in ask("export", "-c", "absent", "-o", "out.jsonl", status=1).stderr
    assert len(Path("out.jsonl").read_bytes().splitlines()) == 5


def test_keys_checks_and_deletion(ask, client, collection):
    key = ask("keys", "create", collection, "--write", "-c", collection).stdout.strip()
    listed = ask("keys", "list").stdout
    assert collection in listed and key not in listed
    ask("keys", "revoke", collection)

    ask("ingest", "-", "-c", collection, input="Moss holds water.")
    assert "1 replaced" in ask("reanalyze", "-c", collection).stdout
    assert "sound" in ask("check", "-c", collection).stdout
    ask("delete", "--all", "-c", collection, input="n\n", status=1)
    assert collection in ask("collections").stdout
    ask("delete", "--all", "--yes", "-c", collection)
    assert collection not in ask("collections").stdout


def test_without_a_service_the_error_says_how_to_start_one(run, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("THEMEGRAPH_PORT", str(unused.getsockname()[1]))
        assert "themegraph up" in run("search", "moss", status=1).stderr
