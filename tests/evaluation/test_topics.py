"""Scoring topics against labels."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.answers import SUBJECTS
from themegraph.collection.agreement import normalized_mutual_information
from themegraph.evaluation.gold_files import evaluate_file
from themegraph.evaluation.topics import at_middles, topic_scores


def test_nmi_by_hand():
    # The entropies are 1 and 1.5 bits, and the second grouping settles the first.
    assert normalized_mutual_information(list("aabb"), [0, 0, 1, 2]) == pytest.approx(1 / 1.25)
    assert normalized_mutual_information(list("aabb"), [0, 1, 0, 1]) == pytest.approx(0)


@given(st.lists(st.integers(-1, 5)).filter(lambda groups: len(set(groups)) > 1))
def test_nmi_does_not_care_what_groups_are_called(groups):
    assert normalized_mutual_information(groups, [f"t{-n}" for n in groups]) == pytest.approx(1)


def test_texts_with_no_topic_are_one_group_and_are_counted():
    scores = topic_scores(list("aabb"), [3, 3, -1, -1])
    assert scores == pytest.approx({"NMI": 100, "topics": 1, "left out": 50})


def test_a_paragraph_takes_the_topic_at_its_middle():
    assert at_middles([0, 10, 30], 40, [(0, 7), (15, 8), (36, 9)]) == [7, 8, 8]


def test_a_gold_file_of_topics_is_scored_freely_as_a_codebook_and_by_chance(tmp_path):
    lines = [
        json.dumps({"text": text, "topic": name}) for name in SUBJECTS for text in SUBJECTS[name]
    ]
    (tmp_path / "gold.jsonl").write_text("\n".join(lines))
    scores = evaluate_file(tmp_path / "gold.jsonl", {})["topics"]
    assert scores["themegraph"]["NMI"] > 90 > 30 > scores["random"]["NMI"]
    assert scores["names as a codebook"]["coded rightly"] == 100
