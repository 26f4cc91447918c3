// Drop a projection, unless the sweep has.
CALL gds.graph.drop($graph, false) YIELD graphName RETURN graphName
