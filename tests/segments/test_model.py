from itertools import combinations, pairwise

import igraph
import numpy as np
import pytest

from themegraph.segments.cuts import best_cuts
from themegraph.segments.features import TRAITS
from themegraph.segments.links import Links, within_spans
from themegraph.segments.model import WEIGHTS, shipped_model, span_chances


def spans(units):
    end, start = np.nonzero(np.tri(units + 1, k=-1))
    return start, end


def chances_of(segmentations, units):
    chances = np.zeros((units + 1, units + 1))
    for cuts, chance in segmentations.items():
        for start, end in pairwise([0, *cuts, units]):
            chances[start, end] += chance
    return chances


@pytest.mark.parametrize("spread", [1, 500])
def test_chances_equal_those_from_listing_every_segmentation(spread):
    start, end = spans(6)
    scores = np.random.default_rng(0).normal(0, spread, len(start))
    score_of = dict(zip(zip(start, end, strict=True), scores, strict=True))
    every = [cuts for count in range(6) for cuts in combinations(range(1, 6), count)]
    totals = np.array([sum(map(score_of.get, pairwise([0, *cuts, 6]))) for cuts in every])
    log_total = np.logaddexp.reduce(totals)
    expected = chances_of(dict(zip(every, np.exp(totals - log_total), strict=True)), 6)

    chances, found_total = span_chances(scores, start, end)

    assert chances == pytest.approx(expected)
    assert found_total == pytest.approx(log_total)


def test_the_modularity_of_spans_adds_up_to_igraphs():
    links = np.random.default_rng(0).uniform(0, 1e6, (7, 7))
    links += links.T
    total = np.pad(links.cumsum(axis=0).cumsum(axis=1), (1, 0))
    start, end = np.array([0, 2, 6]), np.array([2, 6, 7])
    graph = igraph.Graph.Weighted_Adjacency(links.tolist(), mode="undirected", loops=False)

    measures, _ = within_spans(Links(total[None], np.arange(8.0), 1), start, end)

    assert measures[0].sum() == pytest.approx(graph.modularity([0, 0, 1, 1, 1, 1, 2], "weight"))


def test_a_change_that_is_certain_is_cut_once_although_its_place_is_not():
    chances = chances_of({(18,): 0.15, (19,): 0.2, (20,): 0.3, (21,): 0.2, (22,): 0.15}, 40)
    assert best_cuts(chances, np.arange(41) * 20, 1) == ([20], 1)


def test_a_text_that_is_probably_one_segment_gets_no_cut_but_knows_its_best():
    chances = chances_of({(): 0.7, (2,): 0.05, (4,): 0.25}, 8)
    assert best_cuts(chances, np.arange(9) * 80, 1) == ([], 0)
    assert best_cuts(chances, np.arange(9) * 80, 2) == ([4], 0)


def test_traits_beyond_the_fitted_range_change_nothing_more():
    model = shipped_model()
    assert model.conditions(np.full(len(TRAITS), 1e6)).tolist() == [1] * (len(TRAITS) + 1)


def test_the_weights_file_holds_just_the_named_features():
    assert shipped_model().to_json() == WEIGHTS.read_text(encoding="utf-8")
