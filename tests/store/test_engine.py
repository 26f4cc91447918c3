"""Cypher and GDS against the paper, and against the in-memory engine."""

from types import SimpleNamespace

import networkx
import numpy as np
import pytest

import themegraph
from tests.snapshots import projections
from tests.stacks import wait_for
from tests.texts import BEAVERS, PAPER_GRAPHS, PARAGRAPHS, PEAT, notes
from themegraph.graphs.engine import MemoryEngine
from themegraph.graphs.networks import Network
from themegraph.graphs.themes import renumbered
from themegraph_cypher.communities import NETWORKS_A_CALL, word_communities

FLOWS = """MATCH (:Document {collection: $name})-[:HAS_WORD]->(a)-[flow:THEME_FLOWS]->(b)
           RETURN a.name AS source, b.name AS target, flow.weight AS weight"""
WORDS = "MATCH (:Document {collection: $name})-[:HAS_WORD]->(word) RETURN word {.*} AS word"
MAY_DIFFER = {"id": True, "themes": True, "modularity": True, "segments": {"__all__": {"theme"}}}


@pytest.mark.parametrize(("text", "edges", "ranks"), PAPER_GRAPHS)
def test_the_papers_examples_are_stored_as_it_draws_them(
    client, cypher, collection, text, edges, ranks
):
    client.wait(client.submit(collection, text))
    assert {tuple(row.values()) for row in cypher(FLOWS, name=collection)} == edges
    words = [row["word"] for row in cypher(WORDS, name=collection)]
    assert {word["name"]: word["themerank"] for word in words if word["themerank"]} == ranks


def test_both_engines_give_the_same_analysis(client, collection):
    texts = [BEAVERS, PEAT, "\n\n".join(PARAGRAPHS), "Hello.", ". . .", "𝔘 \x00 Moss holds water."]
    documents = notes(8) + [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    client.wait_all(client.submit_many(collection, documents))
    for document in documents:
        served = client.document(collection, document["id"]).model_dump(exclude=MAY_DIFFER)
        assert served == themegraph.analyze(document["text"]).model_dump(exclude=MAY_DIFFER)


@pytest.mark.parametrize("communities", ["louvain", "leiden", "greedy"])
def test_served_themes_are_the_stored_communities_and_repeat(
    client, store, collection, communities
):
    twins = [{"id": name, "text": BEAVERS} for name in "ab"]
    client.wait_all(client.submit_many(collection, twins, communities=communities))
    analysis = client.document(collection, "a")
    assert analysis.themes == client.document(collection, "b").themes

    stored = client.graph(collection, "a", words=1000)
    graph = networkx.Graph()
    graph.add_weighted_edges_from(
        (e.source, e.target, e.weight) for e in stored.edges if e.type == "CO_OCCURS"
    )
    groups = [{w.name for w in stored.nodes if w.theme == theme.id} for theme in analysis.themes]
    assert analysis.modularity == pytest.approx(networkx.community.modularity(graph, groups))
    assert analysis.modularity > themegraph.analyze(BEAVERS).modularity - 0.1
    assert wait_for(lambda: not projections(store), 20)


def test_a_networks_communities_are_its_own_in_any_company(store):
    chance = np.random.default_rng(0)

    def random_network():
        words = int(chance.integers(2, 60))
        graph = networkx.gnp_random_graph(words, 4 / words, seed=int(chance.integers(2**31)))
        first, second = np.array(graph.edges, int).reshape(-1, 2).T
        return Network(first, second, chance.integers(1, 4, len(first)), weighted=True)

    def communities(networks):
        found = word_communities(store, networks, [60] * len(networks), "louvain")
        return [renumbered(own).tolist() for own in found]

    networks = [random_network() for _ in range(NETWORKS_A_CALL + 20)]
    together = communities(networks)
    assert communities(networks[::-1]) == together[::-1]
    assert [communities([network])[0] for network in networks[:10]] == together[:10]
    apart = [
        MemoryEngine(SimpleNamespace(isf=range(60)), own).communities("louvain") for own in networks
    ]
    ours, igraphs = (
        np.mean([own.modularity(np.array(one)) for own, one in zip(networks, found, strict=True)])
        for found in (together, apart)
    )
    assert ours > igraphs - 0.02


@pytest.mark.parametrize("communities", ["louvain", "fastgreedy"])
def test_the_papers_segmenter_reduces_communities_in_the_store(client, collection, communities):
    text = "\n\n".join(PARAGRAPHS[:2] + PARAGRAPHS[6:8])
    job = client.submit(
        collection, text, id="a", segmenter="pb", segments=2, communities=communities
    )
    assert client.wait(job).status == "succeeded"
    analysis = client.document(collection, "a")
    assert len(analysis.themes) <= 2
    assert [segment.start for segment in analysis.segments] == [0, text.index(PARAGRAPHS[6])]
