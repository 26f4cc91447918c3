"""A collection's graph in a form that can be compared, whichever collection it is in."""

from collections import Counter

from themegraph_cypher.collection import scope_of

# Workers add the last six after a job, with the topics.
UNSTEADY = "collection updated encode_after passages encoder encoded vectors linked".split()
NODES = """
MATCH (document:Document {collection: $name})
MATCH (document)-[:HAS_WORD|HAS_SEGMENT*0..1]->(node)
RETURN document.id AS document, labels(node) AS labels, properties(node) AS properties, COLLECT {
  MATCH (node)-[edge]->(other) WHERE NOT other:Topic|Subtopic
  RETURN [type(edge), properties(edge), coalesce(other.name, other.position)]
} AS edges
UNION ALL
MATCH (term:Term {collection: $name})
RETURN null AS document, labels(term) AS labels, properties(term) AS properties, [] AS edges
"""


def graph_of(store, name):
    """Documents, Segments, Words, Terms and their relationships, less Topics and timestamps."""
    found = Counter()
    with store.session() as session:
        for document, labels, properties, edges in session.run(NODES, name=name):
            kept = {k: v for k, v in properties.items() if k not in UNSTEADY}
            kept["lemmas"] = kept.get("lemmas", "").replace(scope_of(name), "")
            edges = sorted(repr([kind, sorted(own.items()), end]) for kind, own, end in edges)
            found[repr([document, labels, sorted(kept.items()), edges])] += 1
    return found


def projections(store):
    with store.session() as session:
        return session.run("CALL gds.graph.list() YIELD graphName RETURN graphName").value()
