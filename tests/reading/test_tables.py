import io
import json

import pytest

from themegraph.errors import InputError, Option, as_keyword, spelled
from themegraph.layout.plain import structure_of
from themegraph.model.document import Document
from themegraph.model.tables import Columns
from themegraph.reading.entries import Note, Rejected
from themegraph.reading.records import document_of
from themegraph.reading.sources import with_rows
from themegraph.reading.tables import read_table

RIVER = "The river floods the meadow, and the café closes."
BEAVERS = "Beavers build dams across shallow streams."
SHEET = f'id|date|text|region\n7|2024-03-01|"{RIVER}"|North\n8|2024-05-23|{BEAVERS}|\n'
EXPECTED = [
    Document(id="7", date="2024-03-01", text=RIVER, metadata={"region": "North"}),
    Document(id="8", date="2024-05-23", text=BEAVERS),
]


def entries(source, name="notes.csv", **columns):
    data = source if isinstance(source, bytes) else source.encode()
    return list(with_rows([read_table(io.BytesIO(data), name, Columns(**columns))]))


def rows(*table, **columns):
    return [entry for entry in entries(*table, **columns) if not isinstance(entry, Note)]


def notes(*table, **columns):
    found = (entry for entry in entries(*table, **columns) if isinstance(entry, Note))
    return " ".join(spelled(note.parts, as_keyword) for note in found)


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
    assert rows(source, text_column="dislikes", id_column="ref_no") == [
        Document(id="r1", text=RIVER, metadata={"Likes": BEAVERS})
    ]
    assert Option("id_column") in rows(source, text_column="likes", id_column="key")[0].error.parts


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
    assert rows(json.dumps(record), "a.jsonl", text_column="body", id_column="key") == [
        Document(id="4", text=BEAVERS, metadata={"score": 2})
    ]


def test_a_bad_record_names_its_field():
    with pytest.raises(InputError, match=r"structure\.blocks\.0"):
        document_of({"text": "Moss.", "structure": {"blocks": [{"start": 0, "end": 9}]}})


def test_the_chosen_columns_are_named():
    source = f'id,text,Submitted on,Reply\n1,{BEAVERS},2024-03-01,"{RIVER}"\n'
    assert notes(source) == (
        "notes.csv: The text is in 'text', the id in 'id', the date in 'Submitted on'. "
        "The prose in 'Reply' is kept as metadata. To analyse it too, give all_text_columns."
    )


@pytest.mark.parametrize("name", ["Start time", "StartDate", "review_date", "Päivä"])
@pytest.mark.parametrize("cell", ["3/14/2024 10:01:02", "2024-03-14T10:01:02Z", "14 March 2024"])
def test_dates_are_found_under_any_name_and_a_birthday_is_not_one(name, cell):
    [row] = rows(f"Date of birth,Version,{name},Remark\n1980-05-02,1.2.10,{cell},{BEAVERS}\n")
    assert (row.date, row.metadata[name]) == ("2024-03-14", cell)


def test_a_cell_that_is_no_date_costs_the_row_only_its_date():
    source = f"text,date\n{BEAVERS},unknown\n{BEAVERS},2024\n"
    undated, dated = rows(source)
    assert (undated.date, undated.metadata, dated.date) == (None, {"date": "unknown"}, "2024")
    assert "'unknown'" in undated.warnings[0] and "'unknown'" in notes(source)


def test_dates_that_were_only_guessed_at_ask_for_their_order_and_refuse_no_row():
    source = f"Start time,Remark\n3/4/24 10:00,{BEAVERS}\n"
    assert rows(source)[0].date is None and 'date_order="mdy"' in notes(source)
    assert rows(source, date_order="mdy")[0].date == "2024-03-04"


@pytest.mark.parametrize(
    "header",
    [
        "StartDate,Ref,Q4\nStart Date,Reference,What did you see by the water today?",
        'A,B,Q4\nBegun,Who,What did you see?\n"{""ImportId"":""a""}",x,"{""ImportId"":""b""}"',
        "Start Date,Respondent,What did you see by the water today?\n,,Open-Ended Response",
        "Timestamp,Name,Tell us in your own words what you saw by the water",
    ],
)
def test_a_survey_tools_header_rows_are_no_documents(header):
    found = rows(f'{header}\n2024-03-01 10:00,R_1,{BEAVERS}\n2024-03-02 10:00,R_2,"{RIVER}"\n')
    assert [(row.date, row.text) for row in found] == [
        ("2024-03-01", BEAVERS),
        ("2024-03-02", RIVER),
    ]


def test_a_first_answer_that_repeats_its_columns_name_is_still_a_row():
    assert len(rows(f"Other,text\nOther,{BEAVERS}\n,{BEAVERS}\nBus,{BEAVERS}\n")) == 3


@pytest.mark.parametrize(
    "choice", [{"all_text_columns": True}, {"text_column": ["likes", "dislikes"]}]
)
def test_each_open_question_can_be_a_text(choice):
    source = f'id,Likes,Dislikes,Age\n1,{BEAVERS},"{RIVER}",30\n2,,{BEAVERS},41\n3,,,52\n'
    *answers, blank = rows(source, **choice)
    assert [(answer.id, answer.text, answer.metadata) for answer in answers] == [
        ("1#Likes", BEAVERS, {"Age": "30", "question": "Likes"}),
        ("1#Dislikes", RIVER, {"Age": "30", "question": "Dislikes"}),
        ("2#Dislikes", BEAVERS, {"Age": "41", "question": "Dislikes"}),
    ]
    assert blank.error.code == "empty_text"


def test_a_closed_question_is_not_taken_for_the_open_one():
    lines = [f"Neither satisfied nor truly dissatisfied,{BEAVERS} {n}" for n in range(6)]
    assert rows("\n".join(["Q1,Q2", *lines]))[0].text == f"{BEAVERS} 0"


def test_short_answers_are_found_by_their_columns_name():
    assert [row.text for row in rows("stars,review\n5,Very good\n1,Too slow\n")] == [
        "Very good",
        "Too slow",
    ]


@pytest.mark.parametrize(
    "value",
    [
        [{"text": BEAVERS}, {"text": RIVER}],
        [BEAVERS, RIVER],
        {"total": 2, "reviews": [{"stars": 4, "said": BEAVERS}, {"stars": 1, "said": RIVER}]},
    ],
)
def test_a_json_array_is_a_table(value):
    found = rows(json.dumps(value, indent=2), "a.json")
    assert [(row.id, row.text) for row in found] == [("a.json#1", BEAVERS), ("a.json#2", RIVER)]


def test_a_json_file_may_hold_lines_and_one_that_is_cut_short_is_refused():
    assert len(rows('{"text": "Moss."}\n{"text": "Peat."}\n', "a.json")) == 2
    assert outcomes(rows('[{"text": "Moss."}, {"te', "a.json")) == [("a.json", "invalid_json")]


def test_a_date_column_that_cannot_be_read_is_not_passed_over_in_silence():
    assert "No date can be read in 'Date'" in notes(f"text,Date\n{BEAVERS},week 11\n")


@pytest.mark.parametrize(
    ("name", "date"),
    [("Date", "2024-03-14"), ("StartDate", "2024-03-14"), ("Postcode", None), ("Time", None)],
)
@pytest.mark.parametrize("cell", ["45365", "45365.75"])
def test_a_spreadsheet_s_count_of_days_is_a_date_where_the_name_says_so(name, date, cell):
    assert rows(f"text,{name}\n{BEAVERS},{cell}\n")[0].date == date


def test_an_array_under_the_name_of_json_lines_is_read():
    assert len(rows(json.dumps([{"text": BEAVERS}, {"text": RIVER}], indent=1), "a.jsonl")) == 2
