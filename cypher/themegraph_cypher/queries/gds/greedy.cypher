// Communities by greedy moves that raise modularity.
CALL gds.modularityOptimization.stream($graph, {
  relationshipWeightProperty: $weight, concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
RETURN collect(nodeId) AS nodes, collect(communityId) AS communities
