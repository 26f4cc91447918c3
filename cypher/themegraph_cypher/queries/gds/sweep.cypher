// Drop the projections that failed attempts left behind, and no one else's. Each would hold
// 8 MB of heap, however small it is.
// An algorithm that has started keeps its graph, so only the moment before it needs the grace.
CALL gds.graph.list() YIELD graphName, creationTime
WHERE graphName =~ 'themegraph-[0-9a-f-]{36}' AND creationTime < datetime() - duration('PT5S')
CALL gds.graph.drop(graphName, false) YIELD graphName AS dropped
RETURN dropped
