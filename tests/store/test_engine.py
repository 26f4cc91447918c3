"""Cypher and GDS against the paper, and against the in-memory engine."""

import networkx
import pytest

import themegraph
from tests.snapshots import projections
from tests.stacks import wait_for
from tests.texts import BEAVERS, PAPER_GRAPHS, PARAGRAPHS, PEAT, notes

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
