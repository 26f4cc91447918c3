"""Format 1 recorded neither a document's reader nor a row's table. Sending again mends both."""

from tests.texts import EXAMPLES


def test_files_are_read_again_and_rows_are_neither_lost_nor_doubled(stack, client, tmp_path):
    def stored():
        return {info.id: info for info in client.documents("rivers")}

    before = stored()
    outdated = {id for id, info in before.items() if info.send_again}
    assert outdated >= {"floods.md", "meeting.vtt"} and not outdated & {"beavers", "biber", "r1"}

    lines = ["id,date,site,visits,answer"]
    for id in ("r1", "r2", "r3", "r4"):
        row = client.document("rivers", id)
        lines.append(",".join([id, row.date, *row.metadata.values(), row.text]))
    (survey := tmp_path / "survey.csv").write_text("\n".join(lines))
    (other := tmp_path / "other.csv").write_text("id,text\nr1,Otters fish at dusk.")

    assert "id 'r1' is taken" in stack.cli("ingest", other, "-c", "rivers", check=False).stderr
    stack.cli("ingest", survey, EXAMPLES / "floods.md", "-c", "rivers")
    after = stored()
    assert after.keys() == before.keys() and not after["floods.md"].send_again
    assert (after["r1"].table, after["r1"].digest) == ("survey.csv", before["r1"].digest)
