import io

import pytest

from tests.files import workbook
from themegraph.model.tables import Columns
from themegraph.reading.previews import preview

RIVER = "The river floods the meadow every spring."
ROWS = [[], ["id", "text", "date"], [1, f"{RIVER}\n\nTwice.", "2024"], [], [2, "", "2024"]]
ROWS += [[3, "", "2024"], [1, RIVER, "2024"], [4, RIVER, "2023"], [4, RIVER, "2023"]]
AS_CSV = "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in ROWS)


def previewed(data, name="t.csv", **columns):
    return preview(io.BytesIO(data), name, Columns(**columns))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.csv", AS_CSV.encode()),
        ("t.csv", f"sep=,\r\n{AS_CSV}".encode()),
        ("t.xlsx", workbook(One=ROWS)),
    ],
    ids=["csv", "sep", "xlsx"],
)
def test_rows_are_numbered_as_a_spreadsheet_shows_them_and_refusals_grouped(name, data):
    shown = previewed(data, name)

    assert [row.row for row in shown.rows] == [3, 5, 6, 7, 8]
    assert shown.chosen == Columns(text_column="text", id_column="id", date_column="date")
    assert (shown.documents, shown.problem) == (2, None)
    assert [(own.source, own.error.code, own.rows, own.alike) for own in shown.refused] == [
        (name, "empty_text", [5, 6], True),
        (name, "duplicate_id", [7, 9], False),
    ]
    assert "also in row 3" in shown.refused[1].error.message


def test_a_column_that_was_found_can_be_declined():
    shown = previewed(AS_CSV.encode(), id_column="none", date_column="none")

    assert (shown.chosen, shown.documents) == (Columns(text_column="text"), 4)


def test_a_table_whose_text_is_in_doubt_still_shows_its_rows():
    shown = previewed(f"Likes,Dislikes\n{RIVER},{RIVER * 9}\n".encode())

    assert (shown.problem.code, shown.columns) == ("ambiguous_column", ["Likes", "Dislikes"])
    assert shown.rows[0].cells == [RIVER, (RIVER * 9)[:200] + "…"]


def test_a_workbook_shows_its_first_sheet_with_texts():
    data = workbook(Sums=[["a", "b"], [1, 2]], Answers=[["text"], [RIVER]])

    shown = previewed(data, "t.xlsx")

    assert (shown.sheets, shown.chosen.sheet) == (["Sums", "Answers"], "Answers")
    assert previewed(data, "t.xlsx", sheet="Sums").problem.code == "no_text_column"
