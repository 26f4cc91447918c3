// Leiden communities of a projection, which stays for the next resolution. No row if it has gone.
WITH $graph AS graph WHERE gds.graph.exists(graph)
CALL (graph) {
  CALL gds.leiden.stream(graph, {
    relationshipWeightProperty: 'weight', gamma: $gamma, randomSeed: 1, concurrency: 1,
    logProgress: false
  }) YIELD nodeId, communityId
  RETURN collect(nodeId) AS nodes, collect(communityId) AS communities
}
RETURN nodes, communities
