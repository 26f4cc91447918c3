// A page of Terms, with their weight in the chosen documents, and whether those use them at all.
MATCH (term:Term) WHERE term.collection = $collection AND term.name > $after
WITH term ORDER BY term.collection, term.name LIMIT $limit
CALL (term) {
  MATCH (term)<-[:OF_TERM]-(word)<-[:HAS_WORD]-(document) WHERE $ids IS NULL OR document.id IN $ids
  RETURN count(*) AS words, round(sum(word.themerank), 6) AS themerank
}
RETURN term.name AS name, themerank, words > 0 OR EXISTS {
  MATCH (term)<-[:HAS_KEYPHRASE]-(document) WHERE $ids IS NULL OR document.id IN $ids
} AS used
