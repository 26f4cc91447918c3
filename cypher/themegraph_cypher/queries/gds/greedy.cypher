// Communities by greedy moves that raise modularity.
// The projection is dropped afterwards.
CALL gds.modularityOptimization.stream($graph, {
  relationshipWeightProperty: 'weight', concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
WITH collect(nodeId) AS nodes, collect(communityId) AS communities
OPTIONAL CALL gds.graph.drop($graph, false) YIELD graphName
RETURN nodes, communities
