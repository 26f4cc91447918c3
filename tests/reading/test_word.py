import datetime
import io
import unicodedata
import zipfile

import docx
import pytest
import reportlab.pdfbase.pdfmetrics  # noqa: F401  (it registers the codec of the Symbol font)

from themegraph.reading.archives import MAX_UNPACKED_BYTES
from themegraph.reading.formats import read_bytes
from themegraph.reading.symbol_fonts import shown_by

RIVER = "The river floods the meadow in spring, and farmers move their cattle uphill."
NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = f'xmlns="{NAMESPACE}" xmlns:w="{NAMESPACE}" xmlns:m="urn:math" xmlns:r="urn:links"'


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def packed(body, prologue="", **parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        xml = f"{prologue}<document {NAMESPACES}><body>{body}</body></document>"
        archive.writestr("word/document.xml", xml)
        for name, content in parts.items():
            archive.writestr(f"word/{name}", content)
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


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def table(*rows):
    cells = ("".join(f"<tc>{cell}</tc>" for cell in row) for row in rows)
    return f"<tbl>{''.join(f'<tr>{row}</tr>' for row in cells)}</tbl>"


RAISED = '<vertAlign w:val="superscript"/>'
SQUARE = f"<m:sSup><m:e>{math('r')}</m:e><m:sup>{math('2')}</m:sup></m:sSup>"
FRACTION = f"<m:f><m:num>{math('a+')}{SQUARE}</m:num><m:den>{math('4')}</m:den></m:f>"
EMPTY = "<sdtPr><showingPlcHdr/></sdtPr>"


@pytest.mark.parametrize(
    ("runs", "text"),
    [
        (run("5 ") + '<r><sym w:font="Symbol" w:char="F06D"/></r>' + run("g"), "5 μg"),
        (run("5 ") + run("m", '<rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"),
        (run("10") + run("5", RAISED), "10⁵"),
        (run("2 mol") + run("-", RAISED) + run("1", RAISED), "2 mol⁻¹"),
        (run("the 1") + run("st", RAISED) + run(" and 2") + run("k", RAISED), "the 1st and 2^k"),
        (f"<m:oMath>{math('q=')}{FRACTION}</m:oMath>", "q=(a+r²)/4"),
        (run("May", "<strike/>") + run("June", '<strike w:val="0"/>'), "June"),
        (
            run("dams") + f"<sdt>{EMPTY}<sdtContent>{run('Choose an item.')}</sdtContent></sdt>",
            "dams",
        ),
        (f"<sdt>{EMPTY}<sdtContent>{run('a typed answer')}</sdtContent></sdt>", "a typed answer"),
        ("<r><fldChar><ffData><checkBox><checked/></checkBox></ffData></fldChar></r>", "☒"),
    ],
)
def test_a_line_says_what_word_shows(runs, text):
    document = read_bytes(packed(f"<p>{run('We saw ')}{runs}{run(' there.')}</p>"), "a.docx")
    assert (document.text, document.warnings) == (f"We saw {text} there.", [])


def test_text_that_a_style_hides_is_hidden_unless_the_run_shows_it():
    styles = (
        f'<styles {NAMESPACES}><style w:styleId="A"><rPr><vanish/></rPr></style>'
        '<style w:styleId="B"><basedOn w:val="A"/></style></styles>'
    )
    shown = run("Shown.", '<vanish w:val="0"/>')
    body = f'<p><pPr><pStyle w:val="B"/></pPr>{run(RIVER)}{shown}</p>'
    body += "<p>" + run(RIVER, '<rStyle w:val="A"/>') + "</p>"
    document = read_bytes(packed(body, **{"styles.xml": styles}), "a.docx")
    assert (document.text, document.warnings) == ("Shown.", [])


def test_a_struck_out_paragraph_is_left_out_with_a_warning():
    body = paragraph("Peat holds water.") + f"<p>{run(RIVER, '<strike/>')}</p>"
    document = read_bytes(packed(body), "a.docx")
    assert document.text == "Peat holds water."
    assert "13 words" in document.warnings[0] and RIVER[:30] in document.warnings[0]


def test_a_deleted_paragraph_mark_joins_its_paragraph_to_the_next():
    body = f"<p><pPr><rPr><del/></rPr></pPr>{run('Peat ho')}</p>{paragraph('lds water.')}"
    assert read_bytes(packed(body), "a.docx").text == "Peat holds water."


def test_each_cell_of_a_nested_table_is_read_once(outline):
    inner = table([paragraph("Weir"), paragraph("Height")], [paragraph("Mill"), paragraph("2")])
    document = read_bytes(packed(table([paragraph(RIVER) + inner])), "a.docx")
    assert outline(document, ["paragraph", "aside"]) == [
        ("paragraph", RIVER),
        ("aside", "Weir\tHeight\nMill\t2"),
    ]


def with_embedded(name, content):
    link = f'<Relationship Id="c" Type="x/aFChunk" Target="/word/{name}"/>'
    parts = {"_rels/document.xml.rels": f"<Relationships>{link}</Relationships>", name: content}
    return read_bytes(packed(f'<altChunk r:id="c"/>{paragraph(RIVER)}', **parts), "a.docx")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("c.html", "<p>Peat holds <b>water</b>.</p>"),
        ("c.txt", "Peat holds water."),
        ("c.mht", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Peat holds water.</p>"),
        ("c.docx", packed(paragraph("Peat holds water."))),
    ],
    ids=["html", "text", "web archive", "word"],
)
def test_an_embedded_file_is_read_in_its_place(name, content):
    assert with_embedded(name, content).text == f"Peat holds water.\n\n{RIVER}"


def test_an_embedded_file_that_cannot_be_read_is_a_warning():
    assert "c.bin" in with_embedded("c.bin", bytes(range(256))).warnings[0]


def test_notes_are_asides_and_comments_are_reported(outline):
    comment = "Please check this figure against the survey of last year."
    parts = {
        f"{part}.xml": f"<{part} {NAMESPACES}><note>{paragraph(text)}</note></{part}>"
        for part, text in [("footnotes", "See the survey."), ("comments", comment)]
    }
    document = read_bytes(packed(paragraph(RIVER), **parts), "a.docx")
    assert outline(document, ["aside"]) == [("aside", "See the survey.")]
    assert "10 in the comments" in document.warnings[0]


def test_the_symbol_fonts_letters_are_those_that_reportlab_knows():
    codes = bytes([*range(0x41, 0x5B), *range(0x61, 0x7B), *range(0xA1, 0xBD), *range(0xC0, 0xD2)])
    theirs = "".join(unicodedata.normalize("NFKC", sign) for sign in codes.decode("symbol"))
    ours = unicodedata.normalize("NFKC", shown_by("Symbol", codes.decode("latin-1")))
    assert ours == theirs.replace("∆", "Δ")
