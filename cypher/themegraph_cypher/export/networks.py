"""GraphML and GEXF for Gephi: Terms and documents, with the word graphs summed over documents."""

import re
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import escape

from themegraph_cypher.export.records import document_pages
from themegraph_cypher.questions.selection import Selection

NODES_A_READ = 500
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class GraphFormat(NamedTuple):
    """A format's fixed parts, and the templates of a node and an edge."""

    opening: str
    node: str
    between: str
    edge: str
    closing: str


GRAPHML = GraphFormat(
    opening='<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    '<key id="label" for="node" attr.name="label" attr.type="string"/>\n'
    '<key id="kind" for="node" attr.name="kind" attr.type="string"/>\n'
    '<key id="documents" for="node" attr.name="documents" attr.type="int"/>\n'
    '<key id="themerank" for="node" attr.name="themerank" attr.type="double"/>\n'
    '<key id="type" for="edge" attr.name="relation" attr.type="string"/>\n'
    '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    '<graph edgedefault="directed">\n',
    node='<node id="{id}"><data key="label">{label}</data><data key="kind">{kind}</data>'
    '<data key="documents">{documents}</data><data key="themerank">{themerank}</data></node>\n',
    between="",
    edge='<edge id="e{id}" source="{source}" target="{target}">'
    '<data key="type">{type}</data><data key="weight">{weight}</data></edge>\n',
    closing="</graph></graphml>\n",
)
GEXF = GraphFormat(
    opening='<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
    '<graph defaultedgetype="directed"><attributes class="node">\n'
    '<attribute id="0" title="kind" type="string"/>\n'
    '<attribute id="1" title="documents" type="integer"/>\n'
    '<attribute id="2" title="themerank" type="double"/>\n'
    "</attributes><nodes>\n",
    node='<node id="{id}" label="{label}"><attvalues><attvalue for="0" value="{kind}"/>'
    '<attvalue for="1" value="{documents}"/><attvalue for="2" value="{themerank}"/>'
    "</attvalues></node>\n",
    between="</nodes><edges>\n",
    edge='<edge id="e{id}" source="{source}" target="{target}" '
    'label="{type}" weight="{weight}"/>\n',
    closing="</edges></graph></gexf>\n",
)


def network_lines(selection: Selection, dialect: GraphFormat) -> Iterator[str]:
    numbers = count()
    documents: dict[str, int] = {}
    terms: dict[str, int] = {}

    def node(known: dict[str, int], key: str, label: str, **fields: object) -> str:
        known[key] = next(numbers)
        text = escape(_NOT_XML.sub(" ", label), {'"': "&quot;"})
        return dialect.node.format(id=known[key], label=text, **fields)

    yield '<?xml version="1.0" encoding="UTF-8"?>\n' + dialect.opening
    for page in document_pages(selection, NODES_A_READ):
        yield "".join(
            node(
                documents, info.id, info.title or info.id, kind="document", documents=1, themerank=0
            )
            for info in page
        )
    after = ""
    while rows := selection.rows("export/terms", after=after, limit=NODES_A_READ):
        yield "".join(
            node(
                terms,
                row["name"],
                row["name"],
                kind="term",
                documents=used,
                themerank=row["themerank"],
            )
            for row in rows
            if (used := max(row["words"], row["keyphrases"]))
        )
        after = rows[-1]["name"]
    yield dialect.between
    for source, target, kind, weight in _edges(selection, documents, terms):
        yield dialect.edge.format(
            id=next(numbers), source=source, target=target, type=kind, weight=weight
        )
    yield dialect.closing


def _edges(
    selection: Selection, documents: dict[str, int], terms: dict[str, int]
) -> Iterator[tuple[int, int, str, float]]:
    """Only between nodes that were written, although the collection may have changed since."""
    names = list(terms)
    for first in range(0, len(names), NODES_A_READ):
        for row in selection.rows("export/edges", names=names[first : first + NODES_A_READ]):
            term = terms[row["name"]]
            for kind, other, weight in row["edges"]:
                if kind == "HAS_KEYPHRASE" and other in documents:
                    yield documents[other], term, kind, weight
                elif kind != "HAS_KEYPHRASE" and other in terms:
                    yield term, terms[other], kind, weight
