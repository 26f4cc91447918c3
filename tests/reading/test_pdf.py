import io
import textwrap

import pypdfium2
import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph, Table

from themegraph.reading.formats import read_bytes

SUBJECTS = ["river", "meadow", "beaver", "wetland", "farmer", "village", "bridge", "willow"]
PARAGRAPHS = [
    " ".join(
        f"The {subject} changes the {other} in ways that take {years} years or more to show."
        for years, other in enumerate(SUBJECTS[: 4 + i % 4], 2)
    )
    for i, subject in enumerate(SUBJECTS)
]
BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10, leading=12, spaceAfter=6)
INDENTED = ParagraphStyle("indented", BODY, spaceAfter=0, firstLineIndent=12, alignment=4)
HEADING = ParagraphStyle("heading", BODY, fontName="Times-Bold", spaceBefore=8, keepWithNext=1)
TITLE = ParagraphStyle("title", HEADING, fontSize=16, leading=20)


def typeset(flowables, columns=1, **options):
    """Small pages with a running head and a page number, so that paragraphs often cross them."""

    def margins(canvas, document):
        canvas.setFont("Times-Roman", 9)
        canvas.drawString(40, 275, "Journal of Sample Studies")
        canvas.drawString(240, 15, f"Page {document.page}")

    width = 420 / columns
    frames = [Frame(40 + i * width, 40, width - 10, 215) for i in range(columns)]
    file = io.BytesIO()
    template = PageTemplate(frames=frames, onPage=margins)
    BaseDocTemplate(file, pagesize=(500, 300), pageTemplates=[template], **options).build(flowables)
    return file.getvalue()


def drawn(*pages, **options):
    """Each page is a list of (x, y, type size, text), drawn in that order."""
    file = io.BytesIO()
    canvas = Canvas(file, **options)
    for page in pages:
        canvas.rect(20, 20, 50, 50, fill=1)
        for x, y, size, text in page:
            canvas.setFont("Helvetica", size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def column(text, x, top=750):
    return [(x, top - 12 * i, 10, line) for i, line in enumerate(textwrap.wrap(text, 45))]


@pytest.mark.parametrize("style", [BODY, INDENTED], ids=["spaced", "indented"])
@pytest.mark.parametrize("columns", [1, 2, 3])
def test_paragraphs_are_whole_across_columns_and_pages(outline, columns, style):
    flowables, expected = [Paragraph("Upland rivers", TITLE)], [(0, "Upland rivers")]
    for i, text in enumerate(PARAGRAPHS):
        if i % 3 == 0:
            flowables.append(Paragraph(f"{i + 1}.1 On the {SUBJECTS[i]}", HEADING))
            expected.append((2, f"{i + 1}.1 On the {SUBJECTS[i]}"))
        flowables.append(Paragraph(text, style))
        expected.append(("paragraph", text))
    document = read_bytes(typeset(flowables, columns), "paper.pdf")
    assert outline(document, ["heading", "paragraph", "aside"]) == expected
    assert document.title == "Upland rivers"


@pytest.mark.parametrize("order", ["across", "right first"])
def test_columns_are_read_in_order_however_they_were_drawn(order):
    left, right = column(PARAGRAPHS[2], 50), column(PARAGRAPHS[3], 320)
    lines = sorted(left + right, key=lambda line: -line[1]) if order == "across" else right + left
    assert read_bytes(drawn(lines), "paper.pdf").text == f"{PARAGRAPHS[2]}\n\n{PARAGRAPHS[3]}"


def test_a_footnote_and_a_page_end_do_not_cut_a_hyphenated_word(outline):
    first = [
        (50, 750, 10, "The long-term plan of the town and its long-"),
        (50, 738, 10, "term budget both set money aside for water fil-"),
        (50, 100, 7, "1 The budget was agreed in the spring."),
    ]
    document = read_bytes(drawn(first, [(50, 750, 10, "tration. It starts in May.")]), "plan.pdf")
    text = (
        "The long-term plan of the town and its long-term budget both set money aside for water "
        "filtration. It starts in May."
    )
    assert outline(document) == [("paragraph", text)]
    assert document.structure.pages == [0, text.index("tration")]


def test_note_marks_go_and_powers_and_ranges_stay():
    text = (
        "The dam<super>3</super> of 1971-76 holds 20 m<super>2</super> of peat.<super>4,5</super>"
    )
    document = read_bytes(typeset([Paragraph(text, BODY)]), "paper.pdf")
    assert document.text.endswith("The dam of 1971-76 holds 20 m² of peat.")


def test_contents_tables_and_captions_are_asides(outline):
    flowables = [
        Paragraph("Floods" + " ." * 40 + " 2", BODY),
        Paragraph(PARAGRAPHS[0], BODY),
        Paragraph("Table 1: Dams in each region.", BODY),
        Table([["Region", "2022", "2023"], ["North West", "12", "14"]], colWidths=90),
        Paragraph(PARAGRAPHS[1], BODY),
    ]
    document = read_bytes(typeset(flowables), "report.pdf")
    assert [text for _, text in outline(document)] == PARAGRAPHS[:2]


def test_line_numbers_in_the_margin_are_dropped():
    lines = column(" ".join(PARAGRAPHS[2:4]), 80)
    numbered = [
        part for n, line in enumerate(lines, 1) for part in [(50, *line[1:3], str(n)), line]
    ]
    assert read_bytes(drawn(numbered), "bill.pdf").text == " ".join(PARAGRAPHS[2:4])


def test_lines_that_differ_only_in_a_figure_are_not_running_heads():
    lines = [f"Sensor {n} reports steady pressure." for n in range(6)]
    document = read_bytes(
        drawn(*([(50, 800, 10, line)] for line in lines), column(PARAGRAPHS[0], 50)), "log.pdf"
    )
    assert document.text.split("\n\n")[:6] == lines


def test_a_page_without_text_is_a_warning_and_keeps_its_number():
    document = read_bytes(drawn(column(PARAGRAPHS[0], 50), [], column(PARAGRAPHS[1], 50)), "a.pdf")
    assert [warning[:25] for warning in document.warnings] == ["Page 2 has no usable text"]
    third = document.text.index(PARAGRAPHS[1])
    assert document.structure.pages == [0, third, third]


def test_a_scan_is_refused_even_with_page_numbers_stamped_on_it(refusal):
    assert refusal(drawn([]), "scan.pdf") == "no_text_layer"
    assert refusal(drawn([(300, 30, 9, "1")], [(300, 30, 9, "2")]), "scan.pdf") == "no_text_layer"


def test_only_a_password_to_open_keeps_a_file_unread(refusal):
    page = column(PARAGRAPHS[0], 50)
    assert refusal(drawn(page, encrypt=StandardEncryption("secret")), "a.pdf") == "encrypted_file"
    restricted = drawn(page, encrypt=StandardEncryption("", "secret", canCopy=0))
    assert read_bytes(restricted, "a.pdf").text == PARAGRAPHS[0]


def test_a_file_that_was_cut_short_is_damaged(refusal):
    assert refusal(drawn(column(PARAGRAPHS[0], 50))[:300], "cut.pdf") == "damaged_file"


def test_the_title_and_date_come_from_the_properties():
    data = typeset([Paragraph(PARAGRAPHS[0], BODY)], title="River survey", invariant=True)
    document = read_bytes(data, "survey.pdf")
    assert (document.title, document.date) == ("River survey", "2000-01-01")


def test_the_uneven_type_sizes_of_ocr_do_not_break_paragraphs(outline):
    lines = column(PARAGRAPHS[2], 50) + column(PARAGRAPHS[3], 50, top=600)
    uneven = [(x, y, [10, 8.8, 11][i % 3], text) for i, (x, y, _, text) in enumerate(lines)]
    document = read_bytes(drawn(uneven), "ocr.pdf")
    assert outline(document) == [("paragraph", PARAGRAPHS[2]), ("paragraph", PARAGRAPHS[3])]


def test_powers_and_symbols_keep_their_meaning():
    text = "It holds 10<super>5</super> cells in 5 μg, or 2 mol<super>-1</super>, at ≥ 3 m."
    document = read_bytes(typeset([Paragraph(text, BODY)]), "paper.pdf")
    assert document.text.endswith("It holds 10⁵ cells in 5 µg, or 2 mol⁻¹, at ≥ 3 m.")


def test_paragraphs_that_open_pages_alike_are_not_running_heads():
    texts = [
        f"In {year} the board took {year - 1990} tonnes of weed from the mill pond and the race."
        for year in range(2020, 2024)
    ]
    pages = [column(text, 50, 800) + column(PARAGRAPHS[i], 50, 700) for i, text in enumerate(texts)]
    document = read_bytes(drawn(*pages), "log.pdf")
    assert document.text.split("\n\n")[::2] == texts


def test_a_page_that_is_printed_twice_is_whole_both_times():
    page = [(50, 810, 10, "To all residents"), *column(PARAGRAPHS[0], 50, 780)]
    text = read_bytes(drawn(page, page), "notice.pdf").text
    assert (text.count("To all residents"), text.count(PARAGRAPHS[0])) == (2, 2)


def with_more(draw):
    """A page of one paragraph, and whatever `draw` adds to its canvas."""
    file = io.BytesIO()
    canvas = Canvas(file)
    canvas.setFont("Helvetica", 10)
    for x, y, _, text in column(PARAGRAPHS[3], 50):
        canvas.drawString(x, y, text)
    draw(canvas)
    canvas.save()
    return read_bytes(file.getvalue(), "a.pdf")


def at_angle(angle, text):
    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(angle)
        for x, y, _, line in column(text, 0, 0):
            canvas.drawString(x, y, line)

    return draw


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_rotated_paragraph_is_read_and_a_stamp_is_not(angle):
    assert with_more(at_angle(angle, PARAGRAPHS[0])).text == f"{PARAGRAPHS[3]}\n\n{PARAGRAPHS[0]}"
    assert with_more(at_angle(angle, "Draft of 3 May")).text == PARAGRAPHS[3]


def test_slanting_prose_is_left_out_with_a_warning():
    document = with_more(at_angle(45, "Otters were seen below the weir last night."))
    assert document.text == PARAGRAPHS[3]
    assert 'in page 1 from "Otters were seen' in document.warnings[0]


def test_text_that_a_crop_cuts_off_is_not_on_the_page():
    spread = column(PARAGRAPHS[0], 50) + column(PARAGRAPHS[1], 320)
    pdf, file = pypdfium2.PdfDocument(drawn(spread, spread)), io.BytesIO()
    pdf[0].set_cropbox(0, 0, 300, 842)
    pdf[1].set_cropbox(300, 0, 595, 842)
    pdf.save(file)
    document = read_bytes(file.getvalue(), "book.pdf")
    assert (document.text, document.warnings) == (f"{PARAGRAPHS[0]}\n\n{PARAGRAPHS[1]}", [])


def test_a_forms_answers_follow_their_questions():
    said = ["What flooded?", "The lower field flooded.", "When was it?", "It was in March."]

    def form(canvas):
        for y, question, answer in [(400, *said[2:]), (500, *said[:2])]:
            canvas.drawString(50, y, question)
            canvas.acroForm.textfield(value=answer, x=150, y=y - 5, width=200, height=16)
        canvas.acroForm.textfield(value="unseen", x=150, y=100, fieldFlags="password")

    assert with_more(form).text.split("\n\n")[1:] == said


def test_struck_out_words_go_and_underlined_ones_stay():
    text = "The <u>work</u> starts in <strike>early March</strike>April."
    assert read_bytes(typeset([Paragraph(text, BODY)]), "a.pdf").text.endswith(
        "The work starts in April."
    )


def test_a_rule_that_happens_to_cross_a_line_strikes_nothing():
    assert with_more(lambda canvas: canvas.line(20, 753, 500, 753)).text == PARAGRAPHS[3]


def test_a_printed_transcript_keeps_its_labels_at_the_top_of_each_page():
    pages = [
        [(50, 810, 10, f"Speaker {page % 2 + 1}     {page}:05"), *column(PARAGRAPHS[page], 50, 790)]
        for page in range(8)
    ]
    structure = read_bytes(drawn(*pages), "meeting.pdf").structure
    assert [block.speaker for block in structure.blocks] == ["Speaker 1", "Speaker 2"] * 4
    assert [cue.start for cue in structure.cues] == [60 * page + 5 for page in range(8)]
