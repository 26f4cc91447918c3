// The documents that share the most of the newest document's twenty highest-ranking words.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_WORD]->(word)
WITH document, word ORDER BY word.themerank DESC, word.position LIMIT 20
MATCH (word)-[:OF_TERM]->(term)<-[:OF_TERM]-()<-[:HAS_WORD]-(other)
WITH document, other, term ORDER BY term.name
RETURN document.id AS document, other.id AS other, collect(term.name) AS shared
ORDER BY size(shared) DESC, other LIMIT 10
