import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from themegraph.evaluation.segments import TASK, GoldSegments, Segmentation, average, score

UNIT = 10  # characters


def gold_of(labels):
    starts = list(range(0, UNIT * len(labels), UNIT))
    return GoldSegments(text="x" * UNIT * len(labels), starts=starts, labels=list(labels))


def cut_before(*units, **rest):
    return Segmentation([0, *(UNIT * unit for unit in units)], **rest)


def test_a_boundary_one_unit_late_spoils_two_probes_of_six():
    # k = 2. Gold parts the probes 2-4 and 3-5; the guess parts 3-5 and 4-6.
    scores = score(gold_of("aaaabbbb"), cut_before(5))
    assert scores["Pk"] == scores["WindowDiff"] == pytest.approx(100 * 2 / 6)
    assert scores["accuracy"] == pytest.approx(100 * 7 / 8)


def test_windowdiff_sees_a_second_boundary_in_a_window_and_pk_does_not():
    # The extra boundary adds the probe 4-6, and makes two boundaries in the probe 3-5.
    scores = score(gold_of("aaaabbbb"), cut_before(4, 5))
    assert scores["Pk"] == pytest.approx(100 * 1 / 6)
    assert scores["WindowDiff"] == pytest.approx(100 * 2 / 6)


def test_the_window_is_half_the_mean_gold_segment():
    # k = 4, so that 4 of the 12 probes cross the boundary.
    assert score(gold_of("a" * 8 + "b" * 8), cut_before())["Pk"] == pytest.approx(100 * 4 / 12)


@pytest.mark.parametrize(("offset", "right"), [(34, False), (36, True), (44, True), (46, False)])
def test_a_boundary_snaps_to_the_nearest_unit(offset, right):
    assert (score(gold_of("aaaabbbb"), Segmentation([0, offset]))["Pk"] == 0) == right


def test_a_subject_that_returns_is_matched_only_where_themes_recur():
    gold = gold_of("aaabbbaa")
    assert (gold.subjects, gold.boundaries) == (2, [0, 30, 60])
    assert score(gold, cut_before(3, 6, themes=[7, 2, 7], recurring=True))["accuracy"] == 100
    assert score(gold, cut_before(3, 6, themes=[7, 2, 7]))["accuracy"] == 75


def test_segments_found_is_a_ratio_of_totals():
    scores = [score(gold_of("ab"), cut_before()), score(gold_of("abcdef"), cut_before(1, 2, 3, 4))]
    assert average(scores)["found"] == pytest.approx(100 * (1 + 5) / (2 + 6))
    assert list(average(scores)) == ["Pk", "WindowDiff", "accuracy", "found"]


def test_the_baselines_cut_nowhere_and_evenly():
    gold = gold_of("abccccccc")
    assert TASK.baselines["no boundary"](gold).starts == [0]
    assert TASK.baselines["evenly spaced"](gold).starts == [0, 30, 60]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("abc", min_size=1, max_size=20), st.sets(st.integers(1, 19)))
def test_gold_scores_perfectly_and_no_guess_scores_better_on_windowdiff(labels, cuts):
    gold = gold_of(labels)
    assert score(gold, Segmentation(gold.boundaries))["WindowDiff"] == 0
    guess = score(gold, cut_before(*sorted(cut for cut in cuts if cut < len(labels))))
    assert 0 <= guess["Pk"] <= guess["WindowDiff"] <= 100


@pytest.mark.parametrize(
    ("starts", "labels", "reason"),
    [([0, 3], [1], "equally long"), ([3, 0], [1, 2], "ascending"), ([0, 9], [1, 2], "inside")],
)
def test_faulty_gold_is_refused_with_the_reason(starts, labels, reason):
    with pytest.raises(ValidationError, match=reason):
        GoldSegments(text="one two", starts=starts, labels=labels)


@pytest.mark.parametrize(("segmenter", "recurring"), [("cohesion", False), ("pb", True)])
def test_subjects_recur_under_the_papers_segmenters(segmenter, recurring):
    gold = GoldSegments(text="Bees make honey.\n\nBees need hives.", starts=[0, 18], labels=[1, 1])
    assert TASK.themegraph(gold, segmenter=segmenter).recurring is recurring
