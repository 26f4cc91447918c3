// Louvain communities. The projection is dropped afterwards.
// Only from a third level or iteration on does GDS ask whether modularity still rises, which would
// make one document's communities depend on the others in the projection.
CALL gds.louvain.stream($graph, {
  relationshipWeightProperty: 'weight', maxLevels: 2, maxIterations: 2, concurrency: 1,
  logProgress: false
}) YIELD nodeId, communityId
WITH collect(nodeId) AS nodes, collect(communityId) AS communities
OPTIONAL CALL gds.graph.drop($graph, false) YIELD graphName
RETURN nodes, communities
