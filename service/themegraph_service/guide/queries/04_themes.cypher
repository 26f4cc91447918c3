// The newest document's themes: communities of words that occur together.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_WORD]->(word) WHERE word.theme IS NOT NULL
WITH word ORDER BY word.isf DESC, word.position
RETURN word.theme AS theme, collect(word.name)[..10] AS words ORDER BY theme
