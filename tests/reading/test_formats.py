from pathlib import Path

import pytest

from themegraph.model.document import MAX_FILE_BYTES
from themegraph.reading.formats import READERS, TABLE_SUFFIXES, read_bytes

FRENCH = "Le café près du pont ferme quand la rivière déborde.\n\nL’été, les prés sont à sec."


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_is_read_as_editors_save_it(encoding, line_end):
    data = (FRENCH + "\n").replace("\n", line_end).encode(encoding)
    assert read_bytes(data, "notes.TXT").text == FRENCH


def test_chinese_is_read_in_its_windows_encoding():
    text = "河流穿过山谷。山谷里的农民种植水稻。"
    assert read_bytes(text.encode("gbk"), "notes.txt").text == text


def test_a_text_files_text_is_mended_and_its_pages_follow():
    data = "Clean water\n\nThe town pays for ﬁl-\ntration of the\n\fwater that it draws.\n"
    document = read_bytes(data.replace("\n\f", "\f").encode(), "Minutes 1.3.2024")
    assert document.title == "Clean water"
    assert document.text.endswith("The town pays for filtration of the water that it draws.")
    assert document.structure.pages == [0, document.text.index("water that")]


def test_content_outweighs_a_wrong_suffix():
    page = b"<!DOCTYPE html><p>Moss holds <b>water</b>.</p>"
    assert read_bytes(page, "download.pdf").text == "Moss holds water."


@pytest.mark.parametrize(
    ("data", "name", "code"),
    [
        (b"", "blank.txt", "empty_text"),
        (b" \n\n", "blank.md", "empty_text"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "photo.png", "unknown_format"),
        (bytes(range(256)) * 4, "binary.txt", "unknown_format"),
        (b"\xd0\xcf\x11\xe0 an old Word file", "letter.doc", "unknown_format"),
        (b"Moss holds water.", "notes.pdf", "damaged_file"),
        (b"Moss holds water.", "notes.docx", "damaged_file"),
        (b"Moss holds water.", "notes.srt", "damaged_file"),
        (b"text\nMoss holds water.", "rows.csv", "table_of_documents"),
    ],
)
def test_each_kind_of_unusable_file_has_its_code(refusal, data, name, code):
    assert refusal(data, name) == code


def test_a_file_past_the_size_limit_is_refused(refusal):
    assert refusal(bytes(MAX_FILE_BYTES + 1), "huge.txt") == "file_too_large"


def test_the_manual_names_every_suffix_that_is_read():
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    assert [s for s in [*READERS, *TABLE_SUFFIXES] if s and f"`{s}`" not in manual] == []
