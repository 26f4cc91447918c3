import os
import pickle

import pytest

import themegraph
from themegraph.errors import InputError, LimitError
from themegraph.model.document import MAX_FILE_BYTES
from themegraph.model.tables import Columns
from themegraph.reading.entries import Note, Rejected
from themegraph.reading.sources import find, find_in_stream, with_rows

MOSS = "Moss holds water on the northern slopes."


@pytest.fixture
def write(tmp_path):
    def files(*names, text=MOSS):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path / names[0]

    return files


def walk(paths, **choices):
    return (found for found in with_rows(find(paths, **choices)) if not isinstance(found, Note))


def read_stream(*given):
    return [found for found in with_rows([find_in_stream(*given)]) if not isinstance(found, Note)]


def outcomes(found):
    return [(x.source, x.error.code, x.skipped) if isinstance(x, Rejected) else x.id for x in found]


def test_a_folder_is_walked_by_name_and_ids_start_with_its_name(tmp_path, write):
    write("notes/b.md", "notes/a/z.txt", "notes/.git/x.txt", "notes/~$b.docx", "notes/b.md~")
    write("notes/c.csv", text=f"text\n{MOSS}")
    write("notes/figures.csv", text="year,dams\n2023,41")
    write("notes/photo.png", "notes/old.doc")
    assert outcomes(walk([tmp_path / "notes", tmp_path / "notes/b.md", tmp_path / "gone"])) == [
        "notes/a/z.txt",
        "notes/b.md",
        "notes/c.csv#1",
        ("notes/figures.csv", "no_text_column", True),
        ("notes/old.doc", "unknown_format", False),
        ("notes/photo.png", "unknown_format", True),
        "b.md",
        ("gone", "file_not_found", False),
    ]


def test_links_lead_neither_round_nor_up_and_a_pipe_does_not_block(tmp_path, write):
    write("notes/a.txt", "private/b.txt")
    (tmp_path / "notes/again").symlink_to(tmp_path / "notes")
    (tmp_path / "notes/up").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "notes/pipe.txt")
    assert outcomes(walk([tmp_path / "notes"])) == ["notes/a.txt"]


def test_two_files_with_one_id_are_reported_and_one_file_named_twice_is_read_once(write):
    first, second = write("2023/report.txt"), write("2024/report.txt")
    assert outcomes(walk([first, first, second])) == [
        "report.txt",
        ("report.txt", "duplicate_id", False),
    ]


def test_a_file_is_read_only_when_asked_and_can_be_sent_to_another_process(write):
    path = write("a.txt")
    [file] = walk([path])
    path.write_text("Peat holds more.")
    document = pickle.loads(pickle.dumps(file)).read()
    assert (document.id, document.text) == ("a.txt", "Peat holds more.")


def test_a_file_past_the_limit_is_refused(write):
    path = write("huge.txt")
    os.truncate(path, MAX_FILE_BYTES + 1)
    [file] = walk([path])
    with pytest.raises(LimitError, match="128 MB"):
        file.content()


def test_a_manifest_gives_titles_dates_and_metadata(tmp_path, write):
    write("notes/north/a.txt", "notes/b.txt")
    rows = "File;Title;Date;Region\nnorth\\a.txt;Moss;23.05.2024;North\nlost.txt;Peat;;\n"
    manifest = write("notes/index.csv", text=rows)
    plain, listed, unused = walk([tmp_path / "notes"], manifest=manifest)
    document = listed.read()
    assert (document.title, document.date) == ("Moss", "2024-05-23")
    assert document.metadata == {"Region": "North"}
    assert (plain.id, plain.title) == ("notes/b.txt", None)
    assert unused.skipped and "lost.txt" in unused.error.message


def test_a_bad_manifest_stops_the_walk_before_any_file(write):
    manifest = write("index.csv", text="file,date\na.txt,soon\n")
    with pytest.raises(InputError, match=r"index\.csv:2"):
        next(walk([write("a.txt")], manifest=manifest))


def test_standard_input_is_json_lines_or_csv_or_one_document():
    assert outcomes(read_stream(b'{"id": "a", "text": "Moss."}\n{"text": "Peat."}')) == [
        "a",
        "stdin#2",
    ]
    assert [row.text for row in read_stream(b"note\nMoss.", Columns(text_column="note"))] == [
        "Moss."
    ]
    assert [document.text for document in read_stream(b"{Moss} grows.\n")] == ["{Moss} grows."]
    assert outcomes(read_stream(b"")) == [("stdin", "empty_text", False)]


def test_two_tables_that_number_their_rows_alike_are_both_read(write):
    first, second = (write(name, text=f"id,text\n1,{name}") for name in ("one.csv", "two.csv"))
    assert outcomes(walk([first, second])) == ["1", "two.csv/1"]


def test_settings_in_a_folder_are_passed_over(tmp_path, write):
    write("site/package.json", text=f'{{"name": "x", "description": "{MOSS}"}}')
    write("site/tsconfig.json", text="{ // a comment\n}")
    assert [found.skipped for found in walk([tmp_path / "site"])] == [True, True]


def test_the_library_reads_a_table_and_says_how(write):
    path = write("a.csv", text=f'Ref,Said\nr1,{MOSS}\nr2,\nr3,"Cut "short"\n')
    with pytest.raises(InputError, match=r"^a\.csv:4"):
        themegraph.read(path)
    documents = themegraph.read(path, id_column="ref", errors="skip")
    assert [(document.id, document.text) for document in documents] == [("r1", MOSS)]
    assert [note.split(": ")[0] for note in documents.notes] == ["a.csv", "a.csv:3", "a.csv:4"]
