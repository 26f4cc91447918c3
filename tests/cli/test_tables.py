"""Tables, archives and mailboxes on their way into the service, by the command and the client."""

from pathlib import Path

import pytest

from tests.files import mbox, message, workbook, zipped

MOSS, PEAT, WEIR, EELS = "Moss holds water.", "Peat stores carbon.", "Weirs leak.", "Eels swim."


@pytest.fixture
def texts(client, collection):
    return lambda: {
        d.id: client.document(collection, d.id).text for d in client.documents(collection)
    }


def write(name, *lines):
    Path(name).write_text("\n".join(lines))
    return name


def test_a_second_wave_does_not_overwrite_the_first(ask, collection, texts):
    one, two = write("1.csv", "id,text", f"1,{MOSS}"), write("2.csv", "id,text", f"1,{PEAT}")
    said = ask("ingest", one, "-c", collection, "--no-wait").stderr
    assert said == "1.csv: The text is in 'text', the id in 'id'.\n"
    said = ask("ingest", two, "-c", collection, status=1).stderr
    assert "2.csv:2: The id '1' is taken by another text, from 1.csv" in said
    assert "--on-conflict keep-both" in said and "--on-conflict replace" in said
    ask("ingest", one, two, "-c", collection, "--on-conflict", "keep-both")
    assert texts() == {"1": MOSS, "2.csv/1": PEAT}
    assert "2 unchanged." in ask("ingest", one, two, "-c", collection).stdout
    ask("ingest", write("3.jsonl", f'{{"id": 1, "text": "{EELS}"}}'), "-c", collection)
    assert texts() == {"1": EELS, "2.csv/1": PEAT}


def test_rows_that_are_gone_are_named_and_deleted_only_on_request(ask, collection, texts):
    ask("ingest", write("a.csv", "text,n", f"{MOSS},1", f"{PEAT},2"), "-c", collection)
    edited = ["a.csv", "text,n", f"{WEIR},3", f"{MOSS},1"]
    result = ask("ingest", write(*edited), "-c", collection)
    assert "1 created, 1 unchanged, 1 gone but kept" in result.stdout
    assert f'give --prune:\n  a.csv#2 "{PEAT}"\n' in result.stderr

    ask("ingest", write(*edited, '"Bad "quote",2'), "-c", collection, "--prune", status=1)
    assert texts() == {"a.csv#1": MOSS, "a.csv#2": PEAT, "a.csv#3": WEIR}
    ask("ingest", write(*edited, ",2"), "-c", collection, "--prune", status=1)
    assert texts() == {"a.csv#1": MOSS, "a.csv#3": WEIR}


def test_the_service_itself_refuses_a_row_whose_id_is_taken(client, collection, texts):
    jobs = [
        job
        for table, text in [("1.csv", MOSS), ("2.csv", PEAT)]
        for job in client.submit_rows(collection, table, [{"id": "1", "text": text}])
    ]
    first, second = client.wait_all(jobs)
    assert (first.status, second.error.code, texts()) == ("succeeded", "id_conflict", {"1": MOSS})
    assert 'on_conflict="replace"' in second.error.as_error().message
    client.wait_all(client.submit_rows(collection, "2.csv", [{"id": "1", "text": PEAT}], True))
    assert texts() == {"1": PEAT}


def test_a_workbook_is_sent_to_the_service_as_it_is(client, collection, texts, tmp_path):
    def send(name, *rows, **choices):
        (tmp_path / name).write_bytes(workbook(One=[["id", "Good", "Bad"], *rows]))
        page = client.submit_table(
            collection, tmp_path / name, text_column=["Good", "Bad"], top=2, **choices
        )
        client.wait_all(page.items)
        return page

    assert "'Good' and 'Bad'" in send("a.xlsx", [1, MOSS, PEAT]).notes[0].message
    (refusal,) = send("b.xlsx", [1, WEIR]).items
    assert "on_conflict=keep-both" in refusal.error.message
    send("b.xlsx", [1, WEIR], on_conflict="keep-both")
    assert [(row.id, row.opening) for row in send("a.xlsx", [1, MOSS]).gone] == [("1#Bad", PEAT)]
    assert len(texts()) == 3
    assert send("a.xlsx", [1, MOSS], prune=True).pruned
    assert texts() == {"1#Good": MOSS, "b.xlsx/1#Good": WEIR}


def test_an_archive_gives_the_same_documents_by_either_way(ask, client, collection, texts):
    files = {"a.txt": MOSS, "b.json": f'["{PEAT}"]', "c.mbox": mbox(message(WEIR)), "d.png": "?"}
    Path("all.zip").write_bytes(zipped(files))
    page = client.submit_table(collection, "all.zip")
    client.wait_all(page.items)
    assert list(texts().values()) == [MOSS, PEAT, WEIR] and "d.png" in page.notes[-1].message
    (mail,) = client.documents(collection, where=["sender=office@example.org"])
    assert (mail.title, mail.date) == ("The weir", "2024-03-14")

    Path("all.zip").write_bytes(zipped({"c.mbox": files["c.mbox"]}))
    assert "1 unchanged, 2 pruned" in ask("ingest", "all.zip", "-c", collection, "--prune").stdout
