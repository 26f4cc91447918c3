from collections import Counter
from itertools import combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import themegraph
from tests.texts import PAPER_GRAPHS, PEAT
from themegraph import Document, Options
from themegraph.graphs import theme_graph
from themegraph.pipeline import prepare

NOUNS = ["otter", "heron", "willow", "pebble", "meadow", "barge"]


def edges_of(text):
    prepared = prepare(Document(text=text), Options(language="en"))
    flows, terms = prepared.flows, prepared.tokens.terms
    ends = zip(flows.source, flows.target, flows.weight, strict=True)
    return {(terms[source], terms[target], weight) for source, target, weight in ends}


@pytest.mark.parametrize(("text", "edges", "ranks"), PAPER_GRAPHS)
def test_the_papers_examples_give_its_graphs(text, edges, ranks):
    assert edges_of(text) == edges
    keywords = themegraph.analyze(text).keywords
    assert {keyword.word: keyword.themerank for keyword in keywords if keyword.themerank} == ranks


@given(st.lists(st.lists(st.sampled_from(NOUNS), min_size=1, max_size=6), min_size=1, max_size=8))
def test_edges_follow_the_papers_steps(sentences):
    text = " ".join(f"There is the {' and the '.join(sentence)} here." for sentence in sentences)
    order = list(dict.fromkeys(word for sentence in sentences for word in sentence))
    isf = Counter(word for sentence in sentences for word in set(sentence))
    counts = Counter(pair for words in sentences for pair in combinations(sorted(set(words)), 2))
    expected = set()
    for pair, count in counts.items():
        if count > counts.total() / len(counts):
            target, source = sorted(pair, key=lambda word: (-isf[word], order.index(word)))
            expected.add((source, target, count / isf[source]))
    assert edges_of(text) == expected


def test_without_edges_keywords_go_by_isf_and_then_position():
    keywords = themegraph.analyze("Herons stalk eels. Otters chase eels.", top=3).keywords
    assert [(keyword.word, keyword.isf) for keyword in keywords][:2] == [("eel", 2), ("heron", 1)]


def test_counting_pairs_in_slices_changes_nothing(monkeypatch):
    whole = edges_of(PEAT)
    monkeypatch.setattr(theme_graph, "_PAIRS_AT_ONCE", 7)
    assert edges_of(PEAT) == whole


def test_past_the_edge_limit_the_most_frequent_pairs_stay(monkeypatch):
    counts = sorted(prepare(Document(text=PEAT), Options()).flows.count, reverse=True)
    monkeypatch.setattr(theme_graph, "MAX_FLOWS", 5)
    assert sorted(prepare(Document(text=PEAT), Options()).flows.count, reverse=True) == counts[:5]


def test_a_list_of_thousands_of_nouns_makes_few_edges():
    nouns = ["".join(parts) + "wort" for parts in islice(product("bcdfghklmnprst", repeat=3), 2000)]
    prepared = prepare(Document(text=", ".join(nouns * 2) + "."), Options(language="en"))
    assert prepared.tokens.words > 1500
    assert len(prepared.flows.count) + len(prepared.network) < 70_000
