// In how many of these documents each Term is a keyphrase or a Word.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
CALL (document) {
  MATCH (document)-[:HAS_KEYPHRASE]->(term) RETURN term.name AS name
  UNION
  MATCH (document)-[:HAS_WORD]->(word) RETURN word.name AS name
}
WITH name, count(*) AS documents
RETURN collect([name, documents]) AS terms
