// A document's highest-ranking Words, and the edges among them.
MATCH (document:Document {collection: $collection, id: $id})
WITH document, COLLECT {
  MATCH (document)-[:HAS_WORD]->(word)
  RETURN word ORDER BY word.themerank DESC, word.isf DESC, word.position LIMIT $words
} AS words
RETURN elementId(document) AS node,
  [word IN words | word {.name, .isf, .themerank, .theme}] AS nodes,
  COLLECT {
    UNWIND words AS source
    MATCH (source)-[link:THEME_FLOWS|CO_OCCURS]->(target) WHERE target IN words
    WITH link, source, target ORDER BY type(link) DESC, source.position, target.position
    RETURN link {type: type(link), source: source.name, target: target.name, .weight, .count}
  } AS edges
