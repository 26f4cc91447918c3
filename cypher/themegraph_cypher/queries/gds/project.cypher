// Project an undirected graph. Its nodes keep the order in which they come, so communities repeat.
UNWIND range(0, size($first) - 1) AS edge
WITH gds.graph.project($graph, $first[edge], $second[edge],
                       {relationshipProperties: {weight: $weight[edge]}},
                       {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS projected
RETURN projected.graphName AS graph
