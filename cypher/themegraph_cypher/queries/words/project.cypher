// Project the marked Words' co-occurrence network, in a stable order so that communities repeat.
// GDS plans this text again unless it has no parameters: hence the label, and a name made here.
WITH 'themegraph-' + randomUUID() AS name
CALL (name) {
  MATCH (first:Projected)-[link:CO_OCCURS]->(second:Projected)
  WITH first.position AS source, second.position AS target, link.weight AS weight
  ORDER BY source, target
  RETURN gds.graph.project(name, source, target, {relationshipProperties: {weight: weight}},
                           {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
}
CALL () { MATCH (word:Projected) REMOVE word:Projected }
RETURN graph.graphName AS graph
