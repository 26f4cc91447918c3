"""`themegraph topics PATH...`, which needs no server."""

import csv
import io
from pathlib import Path

import pytest

from tests.feedback import feedback


@pytest.fixture
def table(run):
    with Path("answers.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["id", "text"], extrasaction="ignore")
        writer.writeheader()
        writer.writerows(feedback())
    return "answers.csv"


def test_a_tables_rows_get_topics_and_codes(run, table):
    Path("codes.csv").write_text("name\nFood\nInternet access\n")
    printed = run("topics", table, "--codebook", "codes.csv", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(printed.lstrip("\ufeff"))))
    labels = {row["label"] for row in rows if "pizza-" in row["document_id"]}
    assert (len(rows), labels) == (36, {"Food"})
    assert "Topics across documents" in run("topics", table, "--level", "-1").stdout


def test_an_option_of_the_other_kind_is_refused(run, table):
    assert "for a collection" in run("topics", table, "--where", "a=b", status=2).stderr
    assert "for PATHS" in run("topics", "--sheet", "a", status=2).stderr
