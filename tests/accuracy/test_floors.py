"""Accuracy on the small gold set, which no shipped weight is fitted on.

Each floor lies between today's figure and what a broken feature gives.
"""

import pytest

from tests.accuracy.gold import records
from themegraph.evaluation import keyphrases, segments, summaries


def scores(task):
    return task.evaluate(task.themegraph, map(task.gold.model_validate, records()))


def test_segments_keep_their_accuracy():
    found = scores(segments.TASK)
    assert found["Pk"] <= 21
    assert 70 <= found["found"] <= 120


@pytest.mark.parametrize(("measure", "floor"), [("F1@5", 46), ("F1@10", 53)])
def test_keyphrases_keep_their_accuracy(measure, floor):
    assert scores(keyphrases.TASK)[measure] >= floor


@pytest.mark.parametrize(("measure", "floor"), [("ROUGE-1", 68), ("ROUGE-2", 47)])
def test_summaries_keep_their_accuracy(measure, floor):
    assert scores(summaries.TASK)[measure] >= floor
