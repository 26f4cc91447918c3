// A document's first five keywords, each with words that flow into it and little else. The Browser
// draws every link among the words that it is given, so well-linked ones would make a tangle.
MATCH (document:Document) WHERE elementId(document) = $node
MATCH (document)-[:HAS_WORD]->(word) WITH word ORDER BY word.themerank DESC, word.position LIMIT 5
RETURN word, COLLECT {
  MATCH path = (source)-[flow:THEME_FLOWS]->(word)
  RETURN path ORDER BY flow.count * flow.weight / COUNT { (source)--(:Word) } ^ 2 DESC,
    source.position LIMIT 3
} AS flows
