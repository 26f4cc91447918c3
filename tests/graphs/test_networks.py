from collections import Counter

import networkx
import numpy as np
import pytest
from scipy.stats import hypergeom

import themegraph
from tests.texts import BEAVERS, PARAGRAPHS, long_text
from themegraph import Document, Options
from themegraph.errors import LimitError
from themegraph.graphs.engine import MemoryEngine
from themegraph.graphs.networks import LINKS_A_WORD, MAX_PAPER_WORDS, nouns_and_verbs
from themegraph.pipeline import prepare

TEXT = "\n\n".join(PARAGRAPHS)


def prepared_with(text, **options):
    return prepare(Document(text=text), Options(**options))


def links_of(text, **options):
    prepared = prepared_with(text, **options)
    network, terms = prepared.network, prepared.tokens.terms
    edges = zip(network.first, network.second, network.weight, strict=True)
    return {frozenset([terms[one], terms[other]]): weight for one, other, weight in edges}


def pairs(*names):
    return {frozenset(name.split()) for name in names}


def test_ec_links_words_within_the_window_as_in_the_papers_example():
    links = links_of("The otter, the heron.\n\nThe eel, the frog.", segmenter="ec", window=2)
    assert set(links) == pairs("otter heron", "heron eel", "eel frog", "otter eel", "heron frog")


def test_pb_links_stay_within_a_paragraph():
    links = links_of("The otter, the heron.\n\nThe eel, the frog.", segmenter="pb", window=2)
    assert set(links) == pairs("otter heron", "eel frog")


@pytest.mark.parametrize("alpha", [0.01, 0.06, 0.3])
def test_apb_keeps_the_links_that_scipys_hypergeometric_tail_allows(alpha):
    tokens = prepared_with(TEXT, segmenter="pb").tokens
    kept = nouns_and_verbs(tokens)
    paragraphs = {}
    for term, sentence in zip(tokens.term[kept], tokens.sentence[kept], strict=True):
        paragraphs.setdefault(tokens.terms[term], set()).add(tokens.block[sentence])
    links = list(links_of(TEXT, segmenter="pb"))
    places = [[paragraphs[word] for word in link] for link in links]
    shared, one, other = np.array([[len(a & b), len(a), len(b)] for a, b in places]).T
    chance = hypergeom.sf(shared - 1, len(PARAGRAPHS), one, other)
    expected = {link for link, p in zip(links, chance, strict=True) if p <= alpha}
    assert 0 < len(expected) < len(links)
    assert set(links_of(TEXT, segmenter="apb", alpha=alpha)) == expected


def test_default_links_count_co_occurrences_and_keep_each_words_strongest():
    every, kept = links_of(BEAVERS, segmenter="ec"), links_of(BEAVERS)
    assert kept.items() <= every.items()
    words = Counter(word for link in kept for word in link)
    assert len(kept) <= LINKS_A_WORD * len(words)
    strongest = max(weight for link, weight in every.items() if "dam" in link and link <= {*words})
    assert max(weight for link, weight in kept.items() if "dam" in link) == strongest


@pytest.mark.parametrize("segmenter", ["cohesion", "pb"])
@pytest.mark.parametrize("algorithm", ["louvain", "leiden", "greedy", "fastgreedy"])
def test_modularity_is_what_networkx_finds(segmenter, algorithm):
    prepared = prepared_with(BEAVERS, segmenter=segmenter)
    network = prepared.network
    community = MemoryEngine(prepared.flows, network).communities(algorithm)
    graph = networkx.Graph()
    graph.add_weighted_edges_from(zip(network.first, network.second, network.weight, strict=True))
    groups = [{word for word in graph if community[word] == c} for c in set(community) - {-1}]
    weight = "weight" if segmenter == "cohesion" else None
    expected = networkx.community.modularity(graph, groups, weight)
    analysis = themegraph.analyze(BEAVERS, segmenter=segmenter, communities=algorithm)
    assert analysis.modularity == pytest.approx(expected, abs=1e-8)
    assert expected > 0.2


def test_normalised_modularity_takes_off_what_a_random_network_has():
    analysis = themegraph.analyze(BEAVERS, segmenter="pb", normalized_modularity=True)
    network = prepared_with(BEAVERS, segmenter="pb").network
    graph = networkx.gnm_random_graph(len({*network.first, *network.second}), len(network), seed=1)
    chance = networkx.community.modularity(
        graph, networkx.community.greedy_modularity_communities(graph)
    )
    assert analysis.modularity - analysis.normalized_modularity == pytest.approx(chance, abs=0.02)
    assert themegraph.analyze(BEAVERS).normalized_modularity is None


def test_the_papers_networks_have_a_stated_limit():
    with pytest.raises(LimitError, match="30,000 words"):
        themegraph.analyze(long_text(2 * MAX_PAPER_WORDS), segmenter="ec")
