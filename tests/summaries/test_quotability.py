import pytest

from tests.summaries.texts import PAPER, quoted, source_of
from themegraph.model.concordance import Quotability

BEFORE = (
    "The harbour wall was rebuilt in granite after the great storm of that winter. "
    "Fishing boats now shelter behind the wall in all but the worst of the weather."
)


def quotability_of(line):
    text = f"{BEFORE}\n\n{line}\n\n{BEFORE}"
    concordance = source_of(text).concordance
    return concordance.sentence_standing[concordance.sentence_start.tolist().index(len(BEFORE) + 2)]


@pytest.mark.parametrize(
    "line",
    [
        "This paper describes the new wall.",
        "Engineers say that the wall has kept its shape.",
        "In 1990 the council bought the quay.",
        "(a) The council shall maintain the wall.",
        "Source rocks were quarried nearby.",
        "The Getty Museum owns a painting of the wall.",
        "Fishermen hold the water rights reserved by the treaty.",
    ],
)
def test_a_sentence_that_names_its_subject_stands_alone(line):
    assert quotability_of(line) == Quotability.ALONE


@pytest.mark.parametrize(
    "line",
    [
        "However, this did not stop the floods.",
        "The floods, however, came back.",
        "But the floods came back.",
        "They were built by hand.",
        "In 1905 he bought the quay.",
        "This design proved costly.",
        "For example, the quay was raised.",
        "The town depends on these boats.",
    ],
)
def test_a_sentence_that_points_back_is_quoted_only_after_the_one_before(line):
    assert quotability_of(line) == Quotability.AFTER_PREVIOUS


@pytest.mark.parametrize(
    "line",
    [
        "A view of the old harbour at dusk.",
        "The repairs were done in this order:",
        "where the wall is weakest at its foot.",
        "Who will pay for the wall?",
        "Figure 3: The wall stands on granite.",
        "Click here to read about the wall.",
        "The photograph is © the harbour trust.",
    ],
)
def test_captions_questions_and_pieces_of_sentences_are_fragments(line):
    assert quotability_of(line) == Quotability.FRAGMENT


@pytest.mark.parametrize("words", range(10, 200, 15))
def test_no_budget_lets_in_a_caption_a_credit_or_a_dangling_opener(words):
    summary = " ".join(quoted(PAPER, summary_words=words))
    assert summary
    assert "Figure 1" not in summary
    assert "were lent" not in summary
    assert "However" not in summary or "through leaks. However" in summary
    assert "It is then" not in summary or "one minute. It is then" in summary


def test_the_first_sentence_has_nothing_to_lean_on():
    text = "It rained on the harbour for a week. The boats stayed in port."
    assert quoted(text)[0] == "It rained on the harbour for a week."


def test_lines_need_no_full_stop_where_none_has_one():
    lines = ["the pump is leaking again", "the plumber can come on monday"]
    assert quoted("\n\n".join(lines)) == lines


def test_a_text_of_fragments_is_summarised_by_them():
    assert quoted("Red apples. Green pears.", summary_words=4) == ["Red apples.", "Green pears."]
