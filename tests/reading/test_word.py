import datetime
import io
import zipfile

import docx

from themegraph.reading.formats import read_bytes
from themegraph.reading.word import MAX_UNPACKED_BYTES

RIVER = "The river floods the meadow in spring, and farmers move their cattle uphill."
NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def packed(body, prologue=""):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        xml = f'{prologue}<document xmlns="{NAMESPACE}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", xml)
    return file.getvalue()


def paragraph(text):
    return f"<p><r><t>{text}</t></r></p>"


def test_styles_give_the_title_headings_and_asides(outline):
    source = docx.Document()
    source.core_properties.created = datetime.datetime(2024, 3, 1, 9)
    source.add_heading("Upland rivers", 0)
    source.add_paragraph("Floods\t2")
    source.add_heading("Floods", 2)
    cited = source.add_paragraph(RIVER)
    cited.add_run("12").font.superscript = True
    cited.add_run(" A note to self.").font.hidden = True
    source.add_paragraph("The meadow in April.", style="Caption")
    source.add_paragraph().add_run("What it costs").bold = True
    figures, prose = source.add_table(1, 2).rows[0], source.add_table(1, 1).rows[0]
    figures.cells[0].text, figures.cells[1].text, prose.cells[0].text = "Dams", "41", RIVER
    document = read_bytes(saved(source), "report.docx")
    assert (document.title, document.date) == ("Upland rivers", "2024-03-01")
    assert outline(document) == [
        (0, "Upland rivers"),
        (2, "Floods"),
        ("paragraph", RIVER),
        (7, "What it costs"),
        ("paragraph", RIVER),
    ]


def test_properties_that_a_program_made_up_are_ignored():
    source = docx.Document()
    source.core_properties.title = "Microsoft Word - draft3.docx"
    source.add_paragraph(RIVER)
    document = read_bytes(saved(source), "report.docx")
    assert (document.title, document.date) == (None, None)


def test_tracked_changes_are_read_as_accepted_and_a_text_box_once():
    box = f"<txbxContent>{paragraph('Peat holds water.')}</txbxContent>"
    body = (
        "<sdt><sdtContent><p><r><t>Beavers </t></r><del><r><delText>eat</delText></r></del>"
        "<ins><r><t>build</t></r></ins><moveFrom><r><t> old</t></r></moveFrom><r><t> dams.</t>"
        f"<Choice>{box}</Choice><Fallback>{box}</Fallback></r></p></sdtContent></sdt>"
    )
    assert read_bytes(packed(body), "a.docx").text == "Beavers build dams.\n\nPeat holds water."


def test_a_paragraph_that_a_converter_cut_at_a_page_end_is_rejoined():
    body = paragraph(RIVER.removesuffix(" uphill.")) + paragraph("uphill.")
    assert read_bytes(packed(body), "a.docx").text == RIVER


def test_a_document_cannot_bring_in_a_file_that_it_names(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("Private words.")
    prologue = f'<!DOCTYPE document [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    assert read_bytes(packed(paragraph(f"{RIVER}&e;"), prologue), "a.docx").text == RIVER


def test_an_archive_that_declares_too_much_is_refused_unopened(refusal):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
        archive.getinfo("word/document.xml").file_size = MAX_UNPACKED_BYTES + 1
    assert refusal(file.getvalue(), "a.docx") == "archive_too_large"


def test_damaged_and_encrypted_files_are_told_apart(refusal):
    assert refusal(packed(paragraph(RIVER))[:-30], "cut.docx") == "damaged_file"
    assert refusal(packed("<p>"), "broken.docx") == "damaged_file"
    locked = b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")
    assert refusal(locked, "locked.docx") == "encrypted_file"


def test_a_heading_that_was_broken_with_enter_is_one(outline):
    source = docx.Document()
    for line in ("Handbook for", "Upland Farmers"):
        source.add_paragraph().add_run(line).bold = True
    source.add_paragraph(RIVER)
    assert outline(read_bytes(saved(source), "a.docx"))[0] == (0, "Handbook for Upland Farmers")
