"""Zip archives of documents, workbooks, and the limits on every format that is a zip."""

import datetime
import zipfile

import openpyxl
import pytest

import themegraph
from tests.files import deck, opendocument, saved, workbook, zipped
from themegraph.errors import InputError
from themegraph.reading.archives import MAX_ELEMENTS, MAX_ENTRIES, MAX_UNPACKED_BYTES

MOSS = "Moss holds water on the northern slopes."
PEAT = "Peat stores more carbon than the forests do."


@pytest.fixture
def read(tmp_path):
    def file(name, data, **choices):
        (tmp_path / name).write_bytes(data)
        return themegraph.read(tmp_path / name, **choices)

    return file


@pytest.fixture
def error(read):
    def of(name, data, **choices):
        with pytest.raises(InputError, match=name) as raised:
            read(name, data, **choices)
        return raised.value

    return of


def test_a_zip_is_read_as_a_folder(read, tmp_path):
    files = {
        "b/é.txt": MOSS,
        "a\\rows.xlsx": workbook(One=[["text"], [PEAT]]),
        "../deck.pptx": saved(deck(("Moss", MOSS, ""))),
        **dict.fromkeys(["photo.png", "__MACOSX/._a.txt", "old.doc", "inner.zip"], "?"),
    }
    documents = read("all.zip", zipped(files), errors="skip")
    assert [document.id for document in documents] == [
        "all.zip/a/rows.xlsx#1",
        "all.zip/b/é.txt",
        "all.zip/deck.pptx",
    ]
    assert [note.split()[0] for note in documents.notes[1:]] == [
        f"all.zip/{name}" for name in ("inner.zip", "old.doc", "photo.png")
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def declared_huge(data):
    """The last entry's size, as the archive's directory gives it."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + (MAX_UNPACKED_BYTES + 1).to_bytes(4, "little") + data[at + 4 :]


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("a.zip", "a.txt"),
        ("a.xlsx", "xl/workbook.xml"),
        ("a.pptx", "ppt/presentation.xml"),
        ("a.odt", "content.xml"),
        ("a.epub", "META-INF/container.xml"),
    ],
)
def test_every_kind_of_archive_is_refused_past_the_limits(error, name, part):
    assert error(name, declared_huge(zipped({part: "<a/>"}))).code == "archive_too_large"
    assert error(name, zipped({part: "<a/>"})[:-30]).code == "damaged_file"


def test_too_many_entries_or_elements_are_refused(error):
    entries = zipped(dict.fromkeys(map(str, range(MAX_ENTRIES + 1)), ""), zipfile.ZIP_STORED)
    assert "entries" in error("a.zip", entries).message
    assert "elements" in error("a.odt", opendocument("text", "<a/>" * MAX_ELEMENTS)).message


def test_a_packing_method_without_a_bound_is_refused(error):
    assert "unusual method" in error("a.zip", zipped({"a.txt": MOSS}, zipfile.ZIP_BZIP2)).message


def test_a_small_workbook_that_asks_for_gigabytes_is_refused(error):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["CA1000000"] = "text", "stray"
    assert error("a.xlsx", saved(book)).code == "archive_too_large"


def test_a_sheets_cells_are_read_as_they_are_shown(read):
    header = [None, None, None, None, "ID", "When", "Score", "Agrees", "Answer"]
    row = [None] * 4 + [7, datetime.datetime(2024, 2, 1, 9, 30), 0.1 + 0.2, True, MOSS]
    [document] = read("a.xlsx", workbook(One=[[], ["Spring survey"], [], header, row]))
    assert (document.id, document.date, document.text) == ("7", "2024-02-01", MOSS)
    assert document.metadata == {"When": "2024-02-01 09:30:00", "Score": "0.3", "Agrees": "TRUE"}


def test_an_opendocument_sheet_is_a_table(read):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(x)}</table:table-row>" for x in ("text", MOSS))
    data = opendocument("spreadsheet", f'<table:table table:name="One">{rows}</table:table>')
    assert [(row.id, row.text) for row in read("a.ods", data)] == [("a.ods#1", MOSS)]


def test_every_sheet_with_texts_is_read_and_the_others_are_named(read, error):
    data = workbook(
        Spring=[["id", "text"], [1, MOSS]],
        Totals=[["year", "count"], [2024, 2]],
        Autumn=[["id", "text"], [1, PEAT]],
        Hidden=[["text"], [PEAT]],
    )
    documents = read("a.xlsx", data)
    assert [(row.id, row.text, row.metadata) for row in documents] == [
        ("1#Spring", MOSS, {"sheet": "Spring"}),
        ("1#Autumn", PEAT, {"sheet": "Autumn"}),
    ]
    assert "'Hidden'" in documents.notes[0] and "'Totals'" in documents.notes[-1]
    assert read("a.xlsx", data, sheet="autumn") == documents[1:]
    assert error("a.xlsx", data, sheet="Winter").code == "unknown_sheet"


def test_a_tables_content_outweighs_its_name(read):
    assert read("a.xls", f"id\ttext\n1\t{MOSS}".encode())[0].text == MOSS
    assert read("a.csv", workbook(One=[["text"], [MOSS]]))[0].text == MOSS


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.numbers", zipped({"Index/a.iwa": ""}), "XLSX, ODS or CSV"),
        ("a.xls", b"<html><table>", "XLSX, ODS or CSV"),
        ("a.csv", bytes(range(256)) * 4, "XLSX, ODS or CSV"),
        ("a.ppt", b"\xd0\xcf\x11\xe0", "PPTX"),
        ("a.msg", b"\xd0\xcf\x11\xe0", ".eml"),
        ("a.7z", b"7z\xbc\xaf", "Unpack"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_the_advice_on_a_refusal_fits_the_file(error, name, data, advice):
    assert advice in error(name, data).message
