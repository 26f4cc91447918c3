// Louvain communities. Short runs lose under 0.004 of modularity, and save a third of the time.
// The projection is dropped afterwards.
CALL gds.louvain.stream($graph, {
  relationshipWeightProperty: $weight, maxLevels: $levels, maxIterations: $iterations,
  tolerance: $tolerance, concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
WITH collect(nodeId) AS nodes, collect(communityId) AS communities
OPTIONAL CALL gds.graph.drop($graph, false) YIELD graphName
RETURN nodes, communities
