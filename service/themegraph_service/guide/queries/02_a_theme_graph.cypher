// The newest document's first keywords, each with words that flow into it. Double-click a word for the rest.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_WORD]->(word) WITH word ORDER BY word.themerank DESC, word.position LIMIT 5
RETURN word, COLLECT {
  MATCH path = (source)-[flow:THEME_FLOWS]->(word)
  RETURN path ORDER BY flow.count * flow.weight / COUNT { (source)--(:Word) } ^ 2 DESC,
    source.position LIMIT 3
} AS flows
