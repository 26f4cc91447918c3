// Leiden communities.
// The projection is dropped afterwards.
CALL gds.leiden.stream($graph, {
  relationshipWeightProperty: 'weight', randomSeed: 1, concurrency: 1, logProgress: false
}) YIELD nodeId, communityId
WITH collect(nodeId) AS nodes, collect(communityId) AS communities
OPTIONAL CALL gds.graph.drop($graph, false) YIELD graphName
RETURN nodes, communities
