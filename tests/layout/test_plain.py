import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph.language.mending import mend
from themegraph.layout.plain import structure_of
from themegraph.model.document import Document

RIVER = (
    "The river floods the meadow in spring, and the farmers move their cattle uphill. "
    "By June the water has gone down, and the grass is the best in the valley."
)
BEAVERS = (
    "Beavers build dams across the shallow streams above the village of Upper Ford. "
    "Wetlands form behind them within a few years, and hold back the worst floods."
)
FROST = "Growers cover their seedlings with fleece whenever a frost is forecast overnight."
PARAGRAPHS = [RIVER, BEAVERS, FROST]


def blocks(text, kind=None):
    found = structure_of(text).blocks
    return [text[block.start : block.end] for block in found if kind in (None, block.kind)]


def headings(text):
    found = structure_of(text).blocks
    return [(text[b.start : b.end], b.level) for b in found if b.kind == "heading"]


def view(text, **options):
    return mend(text, structure_of(text), **options).text


def turns(text):
    mended = mend(text, structure_of(text))
    return list(zip((b.speaker for b in mended.blocks), mended.text.split("\n\n"), strict=True))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    ("between", "indent", "width"),
    [
        ("\n\n", "", 999),
        ("\n \t\n\n", "", 999),
        ("\n", "", 999),
        ("\n\n", "", 40),
        ("\n\n", "", 72),
        ("\n", "    ", 72),
        ("\n", "\t", 50),
        ("\n", "", 66),
    ],
)
def test_every_way_of_marking_paragraphs_gives_the_same_view(between, indent, width, line_end):
    wrapped = [textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in PARAGRAPHS]
    assert view(between.join(wrapped).replace("\n", line_end)) == "\n\n".join(PARAGRAPHS)


def test_wrapped_chinese_gains_no_spaces():
    text = "河流穿过山谷，山谷里的农民种植水稻，秋天的时候他们把稻谷运到城里去卖掉。" * 3
    assert view("\n".join(textwrap.wrap(text, 25))) == text


def test_list_items_are_paragraphs_without_their_bullets():
    text = "Bring these things:\n- a spade for the digging\n- some rope\n1. Dig the hole first."
    assert view(text).split("\n\n")[1:] == [
        "a spade for the digging",
        "some rope",
        "Dig the hole first.",
    ]


@pytest.mark.parametrize(
    ("heading", "level"),
    [
        ("5.3. Pumps", 2),
        ("2 Related work", 1),
        ("IV. Results", 1),
        ("SEC. 2. REPEAL.", 1),
        ("Chapter 7", 1),
        ("### Costs", 3),
        ("Costs\n-----", 2),
        ("== Costs ==", 2),
        ("Life in the wetlands", 1),
    ],
)
def test_headings_are_found_with_their_depth(heading, level):
    assert headings(f"{RIVER}\n\n{heading}\n\n{BEAVERS}") == [(heading, level)]


def test_heading_markup_stays_out_of_the_view():
    assert view(f"Rivers\n======\n\n{RIVER}\n\n## Dams ##\n{BEAVERS}").split("\n\n")[::2] == [
        "Rivers",
        "Dams",
    ]


def test_an_opening_line_is_the_title_unless_it_names_a_section():
    assert headings(f"Why do upland rivers flood?\n\n{RIVER}") == [
        ("Why do upland rivers flood?", 0)
    ]
    assert headings(f"Introduction\n\n{RIVER}") == [("Introduction", 1)]
    assert headings(f"1 Rivers\n\n{RIVER}") == [("1 Rivers", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "Beavers build dams",
        "Ask about pain\n\n" + "\n\n".join(p.replace(".", "") for p in PARAGRAPHS),
        f"{RIVER}\n\nThey grow:\n\nWheat\n\nBarley\n\n{BEAVERS}",
        f"{RIVER}\n\n1. Wheat\n\n2. Barley\n\n3. Oats\n\n{BEAVERS}",
        "\n\n".join(["Okay .", "Yeah .", "I mean", RIVER, "Right .", "So"] * 3),
    ],
    ids=["one line", "no full stops", "a list", "a numbered list", "speech"],
)
def test_short_lines_that_head_nothing_are_paragraphs(text):
    assert headings(text) == []


@pytest.mark.parametrize(
    "label",
    [
        "{name}: ",
        "**{name}:** ",
        "[00:0{n}:10] {name}: ",
        "{name} (00:0{n}): ",
        "{name}  0:0{n}\n",
        "00:00:0{n} {name}:\n",
    ],
)
def test_speakers_are_named_and_their_labels_muted(label):
    said = [("Host", "Why do you farm?"), ("Second Guest", RIVER)] * 2
    text = "\n".join(label.format(name=name, n=n) + line for n, (name, line) in enumerate(said))
    assert turns(text) == said


def test_questions_and_answers_of_a_hearing_are_turns():
    assert turns("Q. Did it flood?\nA. It did.") == [("Q", "Did it flood?"), ("A", "It did.")]


def test_a_turn_lasts_until_the_next_label_and_can_be_left_out():
    text = f"Host: Tell me more.\n\nGuest: {RIVER}\n\n{FROST}\n\nHost: Thank you."
    assert view(text, without_speakers=["GUEST"]) == "Tell me more.\n\nThank you."


@pytest.mark.parametrize("labels", [["Note", "Results"] * 2, ["Wheat", "Barley", "Oats", "Rye"]])
def test_a_word_before_a_colon_is_not_a_speaker_for_that_alone(labels):
    text = "\n\n".join(f"{label}: {FROST}" for label in labels)
    assert turns(text) == [(None, paragraph) for paragraph in text.split("\n\n")]


def test_captions_that_recur_in_each_section_of_a_manual_are_not_speakers():
    section = "{n}. Duties\n\n{river}\n\nRelated Rules: {frost}\n\nPractice Advice: {frost}"
    text = "\n\n".join(section.format(n=n, river=RIVER, frost=FROST) for n in range(1, 12))
    assert {speaker for speaker, _ in turns(text)} == {None}


@pytest.mark.parametrize(
    "mark",
    ["[1]", " [3, 7-9]", "[citation needed]", " (Sample et al., 2019)", " 16 U.S.C. § 1531(b)"],
)
def test_citation_marks_are_muted(mark):
    assert (
        view(f"Dams slow floods{mark}. Peat holds water.") == "Dams slow floods. Peat holds water."
    )


def test_other_brackets_are_kept():
    text = "The share lies in [0, 1] (since March 2019), over 20 m²."
    assert view(text) == text


def test_a_papers_byline_contents_and_references_are_asides():
    apparatus = [
        ["First Author, Sample University", "author@example.org"],
        ["Contents", "Rivers . . . . . 2"],
        ["References", "Sample, A. (2019). Dams. Journal of Rivers, 4, 1-9."],
    ]
    parts = ["Upland rivers", *apparatus[0], "Abstract", RIVER, *apparatus[1], BEAVERS]
    text = "\n\n".join([*parts, *apparatus[2], "Appendix A", FROST])
    assert blocks(text, "aside") == [entry for part in apparatus for entry in part]


def test_prose_under_a_heading_called_sources_is_kept():
    prose = "In 2019 the springs that feed the river ran dry for the first time in memory."
    assert blocks(f"{RIVER}\n\nSources\n\n{prose}", "aside") == []


def test_fenced_code_is_an_aside():
    text = f"{RIVER}\n```python\n# Count them\n\nprint(dams)\n```\n{FROST}"
    assert view(text) == f"{RIVER}\n\n{FROST}"


def test_form_feeds_divide_pages():
    assert structure_of("One page.\n\fAnother.\n\f").pages == [0, 11]


PIECES = ["\n", "\n\n", "\r\n", "\f", " ", "\t", "Host: ", "Guest: ", "00:10 ", "[1]", "# ", "- "]
PIECES += [
    "1. ",
    "===",
    "```",
    "References",
    "Contents",
    "2019",
    "Rivers",
    "flow",
    ".",
    "河",
    RIVER,
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_blocks_lie_in_order_and_hold_everything_but_white_space(text):
    structure = structure_of(text)
    Document(text=text, structure=structure)
    assert "".join("".join(blocks(text)).split()) == "".join(text.split())


def test_a_numbered_source_is_an_aside_and_a_judgments_numbered_paragraph_is_not():
    source = "[1] A. Sample, J. Rivers 4, 19 (2019)."
    ruling = "[2] In 2019 the court found that the dam had caused the flood."
    assert blocks(f"{ruling}\n\n{source}", "aside") == [source]


def test_a_statute_in_a_heading_is_its_subject():
    assert "Duties under 16 CFR Part 2" in view(
        f"{RIVER}\n\n## Duties under 16 CFR Part 2\n\n{FROST}"
    )
