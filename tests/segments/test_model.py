from itertools import combinations, pairwise

import igraph
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neural_network import MLPClassifier

from tests.segments.test_cohesion import PARAGRAPHS, TEXT
from themegraph.language.frequencies import common_words
from themegraph.language.parsing import parse
from themegraph.model.document import Document
from themegraph.model.options import Options
from themegraph.segments import model
from themegraph.segments.cuts import best_cuts
from themegraph.segments.likeness import unit_graphs
from themegraph.segments.modularity import cut_chances, run_modularity
from themegraph.segments.word_vectors import word_vectors


def tokens_of(text):
    return parse(Document(text=text), Options(language="en"))


def cuts_for(chances, divide=True, factor=1, longest=np.inf):
    """The units are equally long, and `longest` counts them."""
    edges = np.arange(len(chances) + 2)
    return best_cuts(np.array(chances), 20 * edges, edges / longest, divide, factor)


@pytest.mark.parametrize("spread", [1, 500])
def test_chances_equal_those_from_listing_every_segmentation(spread):
    scores = np.random.default_rng(0).normal(0, spread, (7, 7))
    every = [cuts for count in range(6) for cuts in combinations(range(1, 6), count)]
    totals = np.array([sum(scores[run] for run in pairwise([0, *cuts, 6])) for cuts in every])
    log_chances = totals - np.logaddexp.reduce(totals)
    has_cut = np.array([[edge in cuts for cuts in every] for edge in range(1, 6)])

    found = cut_chances(scores[None])

    assert found.by_gap[0] == pytest.approx(has_cut @ np.exp(log_chances))
    assert found.against_whole[0] == pytest.approx(-log_chances[every.index(())])


def test_the_modularity_of_runs_adds_up_to_igraphs():
    links = np.random.default_rng(0).uniform(0, 1e6, (7, 7))
    links += links.T
    graph = igraph.Graph.Weighted_Adjacency(links.tolist(), mode="undirected", loops=False)

    runs = run_modularity(links[None])[0, [0, 2, 6], [2, 6, 7]]

    assert runs.sum() == pytest.approx(graph.modularity([0, 0, 1, 1, 1, 1, 2], "weight"))


def test_a_change_that_is_certain_is_cut_once_although_its_place_is_not():
    chances = [0] * 17 + [0.15, 0.2, 0.3, 0.2, 0.15] + [0] * 17
    assert cuts_for(chances) == ([20], 1)


def test_a_text_that_is_left_whole_still_knows_its_best_cut():
    chances = [0, 0.1, 0, 0.8, 0, 0, 0]
    assert cuts_for(chances, divide=False) == ([], 0)
    assert cuts_for(chances, divide=False, factor=2) == ([4], 0)


def test_an_overlong_segment_is_split_at_a_likely_gap_and_not_at_its_very_end():
    chances = [0.05, 0.01, 0.01, 0.04, 0.01, 0.01, 0.01, 0.01, 0.01]
    assert cuts_for(chances, divide=False, longest=7) == ([4], 1)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=40), st.booleans(), st.integers(1, 30))
def test_every_gap_is_ranked_once_and_no_advised_segment_is_overlong(chances, divide, longest):
    order, advised = cuts_for(chances, divide, np.inf, longest + 0.5)
    assert sorted(order) == list(range(1, len(chances) + 1))
    assert np.diff([0, *sorted(order[:advised]), len(chances) + 1]).max() <= longest


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_network_scores_as_scikit_learn_does():
    rows = np.random.default_rng(0).uniform(-2, 2, (50, 3))
    learner = MLPClassifier((4,), max_iter=20, random_state=0).fit(rows, rows[:, 0] > rows[:, 1])
    (hidden, output), (hidden_bias, output_bias) = learner.coefs_, learner.intercepts_
    network = model.Perceptron(
        ["a", "b", "c"], 1, 2, hidden, hidden_bias, output[:, 0], output_bias
    )

    no, yes = learner.predict_log_proba(rows).T

    assert network.log_odds(2 * rows + 1) == pytest.approx(yes - no)
    assert network.log_odds(np.full(3, 1e6)) == network.log_odds(np.full(3, 1e3))


@pytest.mark.parametrize("units", [2, 3, 6, 7, 12, 27])
def test_windows_judge_each_gap_once(monkeypatch, units):
    monkeypatch.setattr(model, "WINDOW", 4)
    monkeypatch.setattr(model, "MARGIN", 2)
    tokens = tokens_of(TEXT)
    lengths = [
        np.exp(evidence.at_gaps["length of the unit after"][own_gaps])
        for evidence, own_gaps in model.windows(tokens, np.arange(units + 1), meanings=True)
    ]
    assert np.concatenate(lengths) == pytest.approx(np.diff(tokens.first_token)[1:units])


def test_word_vectors_line_up_with_their_words():
    ranks, table = common_words("en").ranks, word_vectors("en").astype(int)
    groups = [["doctor", "nurse"], ["rain", "storm"], ["violin", "piano"], ["tax", "revenue"]]
    rows = table[[ranks[word] for group in groups for word in group]]
    likeness = rows @ rows.T
    np.fill_diagonal(likeness, 0)
    assert likeness.argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4, 7, 6]


def test_units_with_no_word_in_common_can_still_mean_alike():
    tokens = tokens_of("Doctors treat illness. Nurses help patients. Glaciers carve valleys.")
    graphs = unit_graphs(tokens, tokens.first_token, meanings=True)
    likeness = dict(zip(graphs.names, graphs.likeness, strict=True))
    assert likeness["vocabulary"][0, 1] == 0
    assert likeness["meaning"][0, 1] > likeness["meaning"][0, 2] + 0.3


def test_the_evidence_of_a_window_is_that_of_its_units_alone():
    alone = tokens_of("\n\n".join(PARAGRAPHS[3:]))
    [(first, _)] = model.windows(alone, np.arange(0, 19, 3), meanings=True)
    [(second, _)] = model.windows(tokens_of(TEXT), np.arange(9, 28, 3), meanings=True)
    names = model.shipped_model("en").gaps.features
    assert model.gap_rows(first, names) == pytest.approx(model.gap_rows(second, names), abs=1e-6)
