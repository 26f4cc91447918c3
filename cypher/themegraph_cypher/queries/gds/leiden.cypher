// Leiden communities.
CALL gds.leiden.stream($graph, {
  relationshipWeightProperty: $weight, gamma: $gamma, randomSeed: 1, concurrency: 1,
  logProgress: false
}) YIELD nodeId, communityId
RETURN collect(nodeId) AS nodes, collect(communityId) AS communities
