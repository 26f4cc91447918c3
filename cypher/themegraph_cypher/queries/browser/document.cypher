// A document's thirty highest-ranking words, and what flows between them.
MATCH (document:Document)-[:HAS_WORD]->(word) WHERE elementId(document) = $node
RETURN word ORDER BY word.themerank DESC, word.isf DESC LIMIT 30
