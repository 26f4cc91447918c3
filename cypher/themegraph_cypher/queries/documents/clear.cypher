// Remove these documents' Words, Segments and keyphrases, and the Terms that only they used.
// The Document itself stays, so that a reader of a document being replaced always finds it.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
SET document.lock = true REMOVE document.lock
WITH document, COLLECT {
  MATCH (document)-[:HAS_WORD|HAS_SEGMENT]->()-[:OF_TERM|MENTIONS]->(term) RETURN term
  UNION
  MATCH (document)-[:HAS_KEYPHRASE]->(term) RETURN term
} AS terms
CALL (document) { MATCH (document)-[:HAS_WORD|HAS_SEGMENT]->(part) DETACH DELETE part }
CALL (document) { MATCH (document)-[link:HAS_KEYPHRASE|MAIN_TOPIC]->() DELETE link }
WITH collect(document {.id, .language, .segments, .stems}) AS cleared, collect(terms) AS used
CALL (used) {
  UNWIND used AS terms
  UNWIND terms AS term
  WITH DISTINCT term WHERE NOT (term)--()
  DELETE term
}
RETURN cleared
