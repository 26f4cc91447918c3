"""Fixes reach stored documents: files are read again, and texts are laid out again."""

from pathlib import Path

import pytest

from tests.texts import PEAT

NOTE = "# Moss\n\nMoss holds water on the northern slopes."


@pytest.fixture
def alter(cypher, collection):
    def properties(id, **values):
        query = "MATCH (d:Document {collection: $name, id: $id}) SET d += $values"
        cypher(query, name=collection, id=id, values=values)

    return properties


@pytest.mark.parametrize("old_reader", [None, "markdown+00000000"])
def test_a_file_is_outdated_until_todays_reader_has_read_it(
    ask, client, collection, alter, old_reader
):
    Path("a.md").write_text(NOTE)
    Path("b.md").write_text(NOTE)
    ask("ingest", "a.md", "b.md", "-c", collection)
    misread = NOTE.removeprefix("# ").replace("water", "wafer")
    alter("a.md", reader=old_reader, analyser="old", text=misread)

    for total in ("1 replaced", "nothing to do"):
        said = ask("reanalyze", "-c", collection, "--outdated").stdout
        assert total in said and said.endswith("(1 in all):\n  a.md\n")
    assert client.reanalyze(collection, outdated=True).send_again == ["a.md"]
    assert "wafer" in client.document(collection, "a.md").text

    assert "1 replaced, 1 unchanged" in ask("ingest", "a.md", "b.md", "-c", collection).stdout
    assert "water" in client.document(collection, "a.md").text
    assert client.reanalyze(collection, outdated=True).send_again == []
    assert client.wait(client.submit_file(collection, "a.md")).outcome == "unchanged"


def test_reading_a_file_again_keeps_the_details_that_were_changed(
    client, collection, alter, tmp_path
):
    (file := tmp_path / "a.md").write_text(NOTE)
    client.wait(client.submit_file(collection, file))
    given = client.describe(collection, "a.md", title="Slopes", date="2020", metadata={"site": 4})
    alter("a.md", reader=None)
    assert client.wait(client.submit_file(collection, file)).outcome == "replaced"
    (info,) = client.documents(collection)
    assert (info.title, info.date, info.metadata) == (given.title, given.date, given.metadata)


def test_a_text_is_laid_out_again_by_todays_rules(client, collection, alter):
    client.wait(client.submit(collection, PEAT, id="p"))
    before = client.document(collection, "p")
    alter("p", analyser="old", structure='{"blocks": [{"start": 0, "end": 40}]}')
    jobs = client.reanalyze(collection, outdated=True)
    client.wait_all(jobs)
    assert (client.document(collection, "p"), jobs.send_again) == (before, [])
