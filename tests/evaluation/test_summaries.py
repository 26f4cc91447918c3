import pytest

from tests.summaries.texts import PAPER
from themegraph.evaluation.summaries import TASK, GoldSummary


def scores(summary, *references, words=100):
    gold = GoldSummary(text="", references=list(references), words=words)
    return tuple(TASK.score(gold, [summary]).values())


def test_recall_counts_a_gram_no_more_often_than_the_summary_has_it():
    # Words: the, cat, sat and mat of 6. Bigrams: "the cat" and "cat sat" of 5.
    found = scores("The cat sat by a mat.", "The cat sat on the mat.")
    assert found == pytest.approx((400 / 6, 200 / 5))


def test_case_punctuation_and_inflection_do_not_count():
    assert scores("Pumps, RUNNING; well-made!", "pump runs well made") == (100, 100)


def test_the_summary_is_cut_at_the_budget():
    assert scores("one two three four", "two three four five", words=3) == pytest.approx(
        (50, 100 / 3)
    )


def test_references_are_averaged():
    assert scores("red fox", "red fox", "red hen") == (75, 50)


def test_an_empty_summary_or_reference_scores_nothing():
    assert scores("", "red fox") == scores("red fox", "") == (0, 0)


def test_chinese_is_scored_by_the_character():
    assert scores("河水上涨", "河水下降") == pytest.approx((50, 100 / 3))


def test_the_lead_is_the_first_sentences_that_fit_less_the_headings():
    gold = GoldSummary(text=PAPER, references=["leaks"], words=19)
    assert TASK.baselines["lead"](gold) == [
        "Water mains lose a fifth of their water through leaks.",
        "However, few utilities can locate the leaks without digging.",
    ]


def test_the_random_baseline_is_seeded_and_keeps_to_the_budget():
    gold = GoldSummary(text=PAPER, references=["leaks"], words=50)
    summary = TASK.baselines["random"](gold)
    assert summary == TASK.baselines["random"](gold) != TASK.baselines["lead"](gold)
    assert 35 < len(" ".join(summary).split()) <= 50


def test_themegraph_is_given_the_gold_budget():
    gold = GoldSummary(text=PAPER, references=["leaks"], words=20)
    assert 0 < len(" ".join(TASK.themegraph(gold)).split()) <= 20
