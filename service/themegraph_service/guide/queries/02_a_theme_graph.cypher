// The newest document's highest-ranking words. Arrows run from rarer words to those they lean on.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_WORD]->(word)
RETURN word ORDER BY word.themerank DESC, word.position LIMIT 12
