"""GraphML and GEXF for Gephi: Terms and documents, with the word graphs summed over documents."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class GraphNode(NamedTuple):
    """A document or a Term."""

    kind: Literal["document", "term"]
    key: str
    label: str
    documents: int
    """For a Term, how many of the exported documents mention it."""
    themerank: float


class GraphEdge(NamedTuple):
    """A link between two Terms, or from a document to its keyphrase."""

    type: str
    source: str
    target: str
    weight: float


class GraphFormat(NamedTuple):
    """A format's fixed parts, and the templates of a node and an edge.

    Gephi adds up the edges between two nodes unless their `kind` differs.
    """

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
    '<key id="edge_kind" for="edge" attr.name="kind" attr.type="string"/>\n'
    '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    '<graph edgedefault="directed">\n',
    node='<node id="{id}"><data key="label">{label}</data><data key="kind">{kind}</data>'
    '<data key="documents">{documents}</data><data key="themerank">{themerank}</data></node>\n',
    between="",
    edge='<edge id="e{id}" source="{source}" target="{target}">'
    '<data key="type">{type}</data><data key="edge_kind">{type}</data>'
    '<data key="weight">{weight}</data></edge>\n',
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
    'kind="{type}" label="{type}" weight="{weight}"/>\n',
    closing="</edges></graph></gexf>\n",
)


def network_lines(
    form: GraphFormat, nodes: Iterable[GraphNode], edges: Iterable[GraphEdge]
) -> Iterator[str]:
    """Write a graph. An edge is left out unless both of its ends were written."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n' + form.opening
    number_of: dict[tuple[str, str], int] = {}
    for node in nodes:
        number = number_of[node.kind, node.key] = len(number_of)
        label = escape(NOT_XML.sub(" ", node.label), {'"': "&quot;"})
        yield form.node.format(id=number, **node._replace(label=label)._asdict())
    yield form.between
    for number, (kind, source, target, weight) in enumerate(edges, start=len(number_of)):
        start = number_of.get(("document" if kind == "HAS_KEYPHRASE" else "term", source))
        end = number_of.get(("term", target))
        if start is not None and end is not None:
            yield form.edge.format(id=number, source=start, target=end, type=kind, weight=weight)
    yield form.closing
