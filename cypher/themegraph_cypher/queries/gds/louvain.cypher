// Louvain communities. Short runs lose under 0.004 of modularity, and save a third of the time.
CALL gds.louvain.stream($graph, {
  relationshipWeightProperty: $weight, maxLevels: $levels, maxIterations: $iterations,
  tolerance: $tolerance, concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
RETURN collect(nodeId) AS nodes, collect(communityId) AS communities
