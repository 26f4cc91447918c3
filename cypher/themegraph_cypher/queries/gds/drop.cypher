// Drop a projection. It would outlive its transaction, and hold 8 MB of heap however small it is.
CALL gds.graph.drop($graph, false) YIELD graphName RETURN graphName
