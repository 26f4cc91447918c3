import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import themegraph
from tests.summaries.texts import PAPER, quoted, source_of, summary_of
from themegraph.model.document import Block, Cue, Structure
from themegraph.model.options import Options
from themegraph.summaries.selection import summarize

SUMMARIZERS = ["coverage", "themerank"]
PAPER_SENTENCES = 12  # less its headings
ORCHARD = (
    "Hail bruises apples. Growers spread nets over the apples whenever hail is forecast in summer. "
    "Nets are costly."
)
LINES = [
    "Hail bruises apples.",
    "However, this is rare.",
    "Growers spread nets over the trees in June.",
    "Why now?",
    "Cold stores keep the fruit firm until the spring, when prices are at their highest.",
    "Table 2: Yields.",
    "They agreed.",
    "\n\nStorage\n\n",
    "\n\n[1]",
    "...",
]


@settings(max_examples=120)
@given(
    lines=st.lists(st.sampled_from(LINES), min_size=1, max_size=12),
    summarizer=st.sampled_from(SUMMARIZERS),
    words=st.none() | st.integers(1, 60),
    sentences=st.none() | st.integers(1, 6),
)
def test_a_summary_is_ranked_slices_in_reading_order_within_its_budget(
    lines, summarizer, words, sentences
):
    text = " ".join(lines)
    summary = summary_of(
        text, summarizer=summarizer, summary_words=words, summary_sentences=sentences
    )
    assert all(sentence.text == text[sentence.start : sentence.end] for sentence in summary)
    assert all(a.end <= b.start for a, b in pairwise(summary))
    assert sorted(sentence.rank for sentence in summary) == list(range(1, len(summary) + 1))
    assert not sentences or len(summary) <= sentences
    assert not words or sum(len(sentence.text.split()) for sentence in summary) <= words


@pytest.mark.parametrize("summarizer", SUMMARIZERS)
class TestEitherSummarizer:
    def test_one_sentence_is_its_own_summary(self, summarizer):
        text = "Otters crack shells on flat stones."
        assert quoted(text, summarizer=summarizer) == [text]

    def test_a_sentence_of_stop_words_is_its_own_summary(self, summarizer):
        (sentence,) = summary_of("It was what it was.", summarizer=summarizer)
        assert (sentence.text, sentence.keywords) == ("It was what it was.", [])

    @pytest.mark.parametrize("text", ["[1]", ". . .", "?! ..."])
    def test_a_text_without_words_has_no_summary(self, summarizer, text):
        assert quoted(text, summarizer=summarizer) == []

    def test_a_sentence_over_the_budget_gives_way_to_shorter_ones(self, summarizer):
        summary = quoted(ORCHARD, summarizer=summarizer, summary_words=8)
        assert summary
        assert set(summary) <= {"Hail bruises apples.", "Nets are costly."}

    def test_the_summary_is_empty_when_no_sentence_fits(self, summarizer):
        assert quoted(ORCHARD, summarizer=summarizer, summary_words=2) == []

    def test_only_the_default_budget_stretches_to_an_overlong_sentence(self, summarizer):
        text = "The ship carried " + "and salted fish " * 40 + "to the port."
        assert quoted(text, summarizer=summarizer) == [text]
        assert quoted(text, summarizer=summarizer, summary_words=100) == []

    def test_the_default_budget_is_a_hundred_words(self, summarizer):
        assert 70 < len(" ".join(quoted(PAPER, summarizer=summarizer)).split()) <= 100

    @pytest.mark.parametrize("count", [1, 5, PAPER_SENTENCES])
    def test_a_number_of_sentences_is_met(self, summarizer, count):
        assert len(quoted(PAPER, summarizer=summarizer, summary_sentences=count)) == count

    def test_headings_are_left_out_however_many_sentences_are_asked_for(self, summarizer):
        summary = quoted(PAPER, summarizer=summarizer, summary_sentences=99)
        assert len(summary) == PAPER_SENTENCES
        assert not {"Leak detection in water mains", "2. Method"} & set(summary)


def test_a_large_budget_is_used_although_the_words_recur():
    crops, places = ["wheat", "barley", "rye", "maize"], ["valley", "marsh", "plain", "delta"]
    lines = [f"The {crop} thrives in the {place}." for crop in crops for place in places]
    assert quoted(" ".join([*lines, lines[0]]), summary_words=500) == lines


def test_each_sentence_shows_its_score_and_the_words_that_earned_it():
    text = "The ferry sank. Divers raised the ferry in May. The port then sold the ferry for scrap."
    summary = summary_of(text, summary_sentences=2)
    assert len(summary) == 2
    for sentence in summary:
        assert sentence.score > 0
        assert {"ferry", "diver", "port", "scrap"} & set(sentence.keywords)
    assert min(summary, key=lambda sentence: sentence.rank).keywords[0] == "ferry"


def test_the_paper_scores_a_sentence_by_the_themerank_of_its_distinct_words():
    # Only cat-mouse, in two sentences, is above the mean pair count. It points at cat, which has
    # three sentences, with weight 2 / isf(mouse) = 1.
    text = "Dogs chase balls. A cat chased a mouse past a cat. The cat ate the mouse. A cat slept."
    summary = summary_of(text, summarizer="themerank", summary_sentences=4)
    assert [(s.rank, s.score, s.keywords) for s in summary] == [
        (4, 0, []),
        (1, 1, ["cat"]),
        (2, 1, ["cat"]),
        (3, 1, ["cat"]),
    ]


def test_a_sentence_carries_its_page_time_and_speaker():
    text = "The budget covers two new buses.\n\nThe depot needs a larger charger."
    second = text.index("The depot")
    structure = Structure(
        blocks=[
            Block(start=0, end=second - 2, speaker="Chair"),
            Block(start=second, end=len(text), speaker="Guest"),
        ],
        pages=[0, second],
        cues=[Cue(offset=0, start=0, end=4), Cue(offset=second, start=5, end=9)],
    )
    summary = summarize(text, structure, source_of(text).concordance, [], Options())
    assert [(s.speaker, s.page, s.start_time, s.end_time) for s in summary] == [
        ("Chair", 1, 0, 4),
        ("Guest", 2, 5, 9),
    ]


def test_a_german_text_gets_whole_sentences():
    sentences = [
        "Die Stadt baut eine neue Brücke über den Fluss.",
        "Die Brücke kostet zwölf Millionen Euro.",
        "Radfahrer bekommen auf der Brücke eine eigene Spur.",
    ]
    summary = themegraph.analyze(" ".join(sentences), language="de", summary_words=17).summary
    assert len(summary) == 2
    assert {sentence.text for sentence in summary} <= set(sentences)


def test_another_length_is_served_without_spacy():
    code = "import sys, themegraph.summaries.selection; sys.exit('spacy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
