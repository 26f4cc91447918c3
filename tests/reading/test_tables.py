import json

import pytest

from themegraph.errors import InputError, Option
from themegraph.layout.plain import structure_of
from themegraph.model.document import Document
from themegraph.reading.tables import Columns, Rejected, document_of, read_rows

RIVER = "The river floods the meadow, and the café closes."
BEAVERS = "Beavers build dams across shallow streams."
SHEET = f'id|date|text|region\n7|2024-03-01|"{RIVER}"|North\n8|2024-05-23|{BEAVERS}|\n'
EXPECTED = [
    Document(id="7", date="2024-03-01", text=RIVER, metadata={"region": "North"}),
    Document(id="8", date="2024-05-23", text=BEAVERS),
]


def rows(source, name="notes.csv", **columns):
    data = source if isinstance(source, bytes) else source.encode()
    return list(read_rows(data, name, Columns(**columns)))


def outcomes(found):
    return [(row.source, row.error.code) if isinstance(row, Rejected) else row.id for row in found]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("above", ["", "sep=|\n", "Field notes|||\n|||\n"])
def test_a_sheet_is_read_as_spreadsheets_save_it(above, separator, encoding):
    source = (above + SHEET + "|||\n").replace("|", separator).replace("\n", "\r\n")
    assert rows(source.encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "dates",
    [
        ("1/3/2024", "23/5/2024"),
        ("03/01/24", "05/23/24"),
        ("01.03.2024", "23.05.2024"),
        ("1 March 2024", "23-May-24"),
        ("2024/03/01", "2024-05-23 14:00:00"),
    ],
)
def test_dates_are_read_in_the_order_that_the_column_shows(dates):
    assert rows(SHEET.replace("2024-03-01", dates[0]).replace("2024-05-23", dates[1])) == EXPECTED


def test_a_date_that_could_be_read_two_ways_needs_an_option():
    source = f"text,date\n{BEAVERS},01/02/2024\n"
    [refused] = rows(source)
    assert refused.source == "notes.csv:2" and Option("date_order", "dmy") in refused.error.parts
    assert rows(source, date_order="dmy")[0].date == "2024-02-01"
    assert rows(source, date_order="mdy")[0].date == "2024-01-02"


def test_a_month_stays_a_month():
    assert rows(f"text,date\n{BEAVERS},March 2024\n")[0].date == "2024-03"


def test_the_only_column_of_prose_is_the_text_and_rows_are_numbered():
    found = rows(f"score,answer,language\n4,{BEAVERS},English\n\n5,{BEAVERS},English\n")
    assert outcomes(found) == ["notes.csv#1", "notes.csv#2"]
    assert (found[0].text, found[0].metadata) == (BEAVERS, {"score": "4", "language": "English"})


def test_two_columns_of_prose_need_a_choice():
    source = f'Ref No,Likes,Dislikes\nr1,{BEAVERS},"{RIVER}"\n'
    [refused] = rows(source)
    assert "'Likes' or 'Dislikes'" in refused.error.message
    assert Option("text_column") in refused.error.parts
    assert rows(source, text="dislikes", id="ref_no") == [
        Document(id="r1", text=RIVER, metadata={"Likes": BEAVERS})
    ]
    assert Option("id_column") in rows(source, text="likes", id="key")[0].error.parts


def test_a_first_row_of_data_is_not_lost_as_a_header():
    assert outcomes(rows(f"1,{BEAVERS}\n2,{BEAVERS}\n")) == [("notes.csv", "ambiguous_column")]


def test_a_bad_row_is_named_by_its_line_and_the_rest_go_on():
    source = f'id,text\na,"Two\nlines."\nb,\na,{BEAVERS}\nc,{RIVER}\nd,"Bad "quote"\ne,{BEAVERS}\n'
    assert outcomes(rows(source)) == [
        "a",
        ("notes.csv:4", "empty_text"),
        ("notes.csv:5", "duplicate_id"),
        ("notes.csv:6", "invalid_row"),
        ("notes.csv:7", "invalid_row"),
        "e",
    ]


def test_quote_marks_in_unquoted_tsv_are_text():
    said = '"Dams," he said, "slow the floods."'
    assert rows(f"id\ttext\n1\t{said}\n", "notes.tsv")[0].text == said


def test_a_cell_may_hold_a_whole_report():
    assert len(rows("text\n" + "moss " * 100_000)[0].text) == 499_999


def test_json_lines_go_on_past_a_bad_line():
    lines = ['{"id": 1, "text": "Moss\u2028grows.", "x": 0}', "", "{oops", "[]", '{"body": "a"}']
    lines += ['{"text": "\\ud83d"}', '{"text": 5}', '{"text": "Peat.", "title": NaN}']
    assert outcomes(rows("\r\n".join(lines), "notes.jsonl")) == [
        "1",
        ("notes.jsonl:3", "invalid_json"),
        ("notes.jsonl:4", "invalid_json"),
        ("notes.jsonl:5", "no_text_column"),
        ("notes.jsonl:6", "invalid_text"),
        ("notes.jsonl:7", "invalid_document"),
        "notes.jsonl#7",
    ]


def test_an_exported_line_reads_back_whole():
    document = Document(
        id="a/b",
        text=f"Rivers\n\n{RIVER}",
        title="Rivers",
        language="en",
        date="2024",
        metadata={"tags": ["wet"]},
        structure=structure_of(f"Rivers\n\n{RIVER}"),
        warnings=["Page 2 has no usable text."],
        options={"top": 3},
    )
    line = json.dumps(document.model_dump(mode="json") | {"keywords": []})
    assert rows(line, "export.jsonl") == [document]


def test_with_chosen_fields_the_others_are_metadata():
    record = {"body": BEAVERS, "key": 4, "score": 2}
    assert document_of(record, Columns(text="body", id="key")) == Document(
        id="4", text=BEAVERS, metadata={"score": 2}
    )


def test_a_bad_record_names_its_field():
    with pytest.raises(InputError, match=r"structure\.blocks\.0"):
        document_of({"text": "Moss.", "structure": {"blocks": [{"start": 0, "end": 9}]}})
