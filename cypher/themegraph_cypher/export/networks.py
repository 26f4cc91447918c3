"""Reading the word graphs, summed over documents, for the graph exports."""

from collections.abc import Iterator

from themegraph.export.networks import GraphEdge, GraphFormat, GraphNode, network_lines
from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import StoredSelection

NODES_A_READ = 500


def graph_lines(selection: StoredSelection, form: GraphFormat) -> Iterator[str]:
    """Write the selected documents, their Terms, and the edges between those."""
    names: list[str] = []

    def nodes() -> Iterator[GraphNode]:
        for page in document_pages(selection, NODES_A_READ):
            yield from (GraphNode("document", i.id, i.title or i.id, 1, 0) for i in page)
        indexed, after = selection.indexed, ""
        while rows := selection.rows("export/terms", after=after, limit=NODES_A_READ):
            for row in (row for row in rows if row["used"]):
                names.append(name := row["name"])
                mentions = indexed.corpus.find_graph_term(name).among(indexed.chosen)
                yield GraphNode("term", name, name, len(mentions.documents), row["themerank"])
            after = rows[-1]["name"]

    def edges() -> Iterator[GraphEdge]:
        for first in range(0, len(names), NODES_A_READ):
            for row in selection.rows("export/edges", names=names[first : first + NODES_A_READ]):
                for kind, other, weight in row["edges"]:
                    ends = (other, row["name"]) if kind == "HAS_KEYPHRASE" else (row["name"], other)
                    yield GraphEdge(kind, *ends, weight)

    return network_lines(form, nodes(), edges())
