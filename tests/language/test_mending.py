import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themegraph.language.mending import mend
from themegraph.layout.plain import structure_of
from themegraph.model.document import Block, Structure


def mended(text):
    return mend(text, Structure(blocks=[Block(start=0, end=len(text))]))


def source_of(text, word):
    view = mended(text)
    at = view.text.index(word)
    start, end = view.source_spans(np.array([at]), np.array([at + len(word)]))
    return text[start[0] : end[0]]


def test_line_end_hyphens_are_mended_and_real_ones_kept():
    text = "The long-\nterm plan funds water ﬁl-\ntration. A long-term filtration study\nfollows."
    assert mend(text, structure_of(text)).text == (
        "The long-term plan funds water filtration. A long-term filtration study follows."
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a well-\nknown pre-\ncaution of the govern-\nment",
            "a well-known precaution of the government",
        ),
        ("the pre-\nand post-war years", "the pre- and post-war years"),
        ("a state-\nof-the-art pump", "a state-of-the-art pump"),
        ("COVID-\n19 and anti-\nTrust", "COVID-19 and anti-Trust"),
        ("an on-\nline form", "an on-line form"),
        ("hydro\u00ad\nlogy and hydro\u00adlogy", "hydrology and hydrology"),
        ("rivers—\nall of them -\nflood", "rivers—all of them - flood"),
        (
            "Die Regie-\r\nrung hat sich für die Land-\r\nund Forstwirtschaft nicht eingesetzt.",
            "Die Regierung hat sich für die Land- und Forstwirtschaft nicht eingesetzt.",
        ),
    ],
)
def test_a_hyphen_that_the_text_spells_nowhere_else_is_settled_by_the_language(text, expected):
    assert mended(text).text == expected


@pytest.mark.parametrize(
    ("text", "word", "source"),
    [
        ("an oﬃce block", "office", "oﬃce"),
        ("a cafe\u0301 opens", "café", "cafe\u0301"),
        ("  wide \u00a0\t gaps here", "wide gaps", "wide \u00a0\t gaps"),
        ("\ufeffzero\u200bwidth\0 text", "zerowidth", "zero\u200bwidth"),
        ("water fil-\r\n  tration works", "filtration", "fil-\r\n  tration"),
        ("\x1b[32mgreen\x1b[0m text", "green", "green"),
        ("a 👩\u200d🔬 works", "👩\u200d🔬", "👩\u200d🔬"),
    ],
)
def test_a_mended_word_maps_back_to_its_source(text, word, source):
    assert source_of(text, word) == source


def test_asides_and_blocks_that_come_out_empty_are_dropped():
    text = "One [2] two. code \u200b [3] Three."
    blocks = [
        Block(start=0, end=12),
        Block(start=13, end=17, kind="aside"),
        Block(start=18, end=23),
        Block(start=24, end=30),
    ]
    view = mend(text, Structure(blocks=blocks, muted=[(4, 7), (20, 23)]))
    assert view.text == "One two.\n\nThree."
    assert view.blocks == [blocks[0], blocks[3]]
    assert view.block_start.tolist() == [0, 10]


FLAWS = [*"\n\r\t \0-\u00a0\u00ad\u200b\u0301ﬁ", "\n\n", "[1]", "dam", "e", "河", "Host: ", "."]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(FLAWS) | st.text(max_size=2), max_size=30).map("".join))
def test_each_block_is_one_tidy_line_and_each_character_maps_into_its_block(text):
    view = mend(text, structure_of(text))
    lines = view.text.split("\n\n") if view.text else []
    assert all(line and line == " ".join(line.split()) for line in lines)
    for line, at, block in zip(lines, view.block_start, view.blocks, strict=True):
        offsets = at + np.arange(len(line))
        starts, ends = view.source_spans(offsets, offsets + 1)
        assert block.start <= starts[0] and ends[-1] <= block.end
        assert (np.diff(starts) >= 0).all()
        for character, start, end in zip(line, starts, ends, strict=True):
            if character.isascii() and character.isalpha():
                assert character in unicodedata.normalize("NFKC", text[start:end])


WORDS = st.sampled_from(["river", "floods", "the", "long-term", "Ford", "a", "wetland,", "2019"])
PARAGRAPH = st.lists(WORDS, min_size=20, max_size=60).map(lambda words: f"The {' '.join(words)}.")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(PARAGRAPH, min_size=2, max_size=4), st.integers(40, 100))
def test_wrapping_does_not_change_the_view(paragraphs, width):
    wrapped = "\n\n".join(textwrap.fill(p, width) for p in paragraphs).replace("\n", "\r\n")
    assert mend(wrapped, structure_of(wrapped)).text == "\n\n".join(paragraphs)
