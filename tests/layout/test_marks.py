import pytest

from themegraph import Document
from themegraph.layout.marks import marked_structure
from themegraph.layout.titles import title_of
from themegraph.model.document import Block, Mark, Structure

PROSE = "The harbour wall was rebuilt in granite after the great storm of that winter."


def marked(text, kind):
    marks = marked_structure(Document(text=text)).marks
    return [text[mark.start : mark.end].strip() for mark in marks if mark.kind == kind]


@pytest.mark.parametrize(
    ("headings", "numbers"),
    [
        (["5.3. Pumps", "SEC. 2. REPEAL.", "IV. Weirs"], ["5.3.", "SEC. 2.", "IV."]),
        (["1 Pumps", "2 Weirs", "30 Years On"], ["1", "2"]),
        (["A. Pumps", "B. Weirs", "J. Smith's Weir"], ["A.", "B."]),
        (["3.1 Pumps", "3.2 k-means"], ["3.1", "3.2"]),
        (["I. Pumps", "II. Weirs"], ["I.", "II."]),
        (["B. subtilis in soil", "C. elegans in compost", "E. Coli in Rivers"], []),
        (["30 years of monitoring", "2.5 million visitors", "PARTY WALLS", "Part time work"], []),
    ],
)
def test_a_headings_number_is_told_from_its_first_word(headings, numbers):
    text = "\n\n".join(f"## {heading}\n\n{PROSE}" for heading in headings)
    assert marked(text, "number") == numbers


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("It holds, as Roe and Doe (2004) show.", ["Roe and Doe (2004)"]),
        ("Following Roe et al. we dig.", ["Roe et al"]),
        ("OSLO (Wire) - A storm came.", ["Wire"]),
        ("We saw Blade Runner (1982) twice.", []),
        ("The wall (built in 1982) stands.", []),
    ],
)
def test_cited_names_are_marked(text, names):
    assert marked(text, "citation") == names


@pytest.mark.parametrize(
    "line",
    [
        "© 2021 Sample Press.",
        "Copyright 2021 Sample Press.",
        "All rights reserved.",
        "Boats wait in the harbour. Photograph: Sample Agency",
        "Boats wait in the harbour (Sample/Getty Images)",
        "Photo by Jo Sample.",
        "Source: the harbour board.",
        "ISBN 978-0-00-000000-2",
    ],
)
def test_a_credit_is_known_by_its_shape(line):
    assert marked(f"{PROSE}\n\n{line}\n\n{PROSE}", "credit")


@pytest.mark.parametrize(
    "line",
    [
        "The Getty Museum bought the painting.",
        "Getty Images sued the firm, which was sold to Getty.",
        "The tribes hold water rights reserved by the treaty.",
        "All rights reserved by the treaty remain in force.",
        "The sign © is not needed, and nor is an ISBN.",
        "Pictures by Monet hang in the hall.",
        "Landings rose by half (Source: the harbour board).",
    ],
)
def test_prose_that_uses_a_credits_words_is_no_credit(line):
    assert not marked(f"{PROSE}\n\n{line}\n\n{PROSE}", "credit")


def test_captions_and_back_matter_are_boilerplate():
    caption, thanks = "Figure 3: The wall stands on granite.", "We thank the board for its boat."
    parts = ["## Reference designs", PROSE, caption, "## 6. Acknowledgements", thanks, "## Annex"]
    assert marked("\n\n".join([*parts, PROSE]), "boilerplate") == [caption, thanks]


def test_a_forms_preamble_is_boilerplate_and_its_summary_is_not():
    before = ["This part of the gazette gives notice.", "AGENCY: The board.", "ACTION: A notice."]
    after = ["DATES: Reply by May.", "ADDRESSES: Reply in these ways:", "Write to the quay office."]
    after += ["CONTACT: Ask for the clerk."]
    text = "\n\n".join([*before, f"SUMMARY: {PROSE}", *after, PROSE])
    assert marked(text, "boilerplate") == before + after


def test_the_labels_of_an_abstract_or_of_minutes_make_no_form():
    abstract = [f"{label}: {PROSE}" for label in ("Background", "Location", "Methods", "Results")]
    minutes = [PROSE, "Action: The clerk will write.", "Action: The board will pay.", PROSE]
    assert not marked("\n\n".join(abstract), "boilerplate")
    assert not marked("\n\n".join(minutes), "boilerplate")


def test_a_structure_without_marks_gains_them_and_one_with_marks_keeps_its_own():
    text = "© 2021 Sample Press."
    blocks = [Block(start=0, end=len(text))]
    stored = Structure.model_validate({"blocks": [{"start": 0, "end": len(text)}]})
    assert marked_structure(Document(text=text, structure=stored)).marks[0].kind == "credit"
    sent = Structure(blocks=blocks, marks=[])
    exported = Structure.model_validate(sent.model_dump(exclude_defaults=True))
    assert marked_structure(Document(text=text, structure=exported)).marks == []


def test_a_mark_outside_the_text_is_refused():
    structure = Structure(blocks=[], marks=[Mark(start=0, end=9, kind="credit")])
    with pytest.raises(ValueError, match=r"structure\.marks\.0"):
        Document(text="Short.", structure=structure)


@pytest.mark.parametrize("title", ["Migrating to ASP.NET", "1984", "TCP/IP", "9/11", "Booking.com"])
def test_a_title_with_a_dot_or_digits_is_kept(title):
    assert title_of(title, "", []) == title


@pytest.mark.parametrize("title", ["draft 3.docx", "report_v2", "20240131", "doc1234", "Untitled"])
def test_a_title_that_a_program_made_up_is_not(title):
    assert title_of(title, "", []) is None
