// These Terms' edges, summed over the chosen documents. A co-occurrence is given once.
UNWIND $names AS name
MATCH (term:Term {collection: $collection, name: name})
CALL (term, name) {
  MATCH (term)<-[:OF_TERM]-(word)
  WHERE $ids IS NULL OR EXISTS { MATCH (word)<-[:HAS_WORD]-(document) WHERE document.id IN $ids }
  MATCH (word)-[link:CO_OCCURS|THEME_FLOWS]-(other)
  WHERE CASE WHEN link:CO_OCCURS THEN name < other.name ELSE startNode(link) = word END
  RETURN type(link) AS type, other.name AS other, round(sum(link.weight), 6) AS weight
  UNION ALL
  MATCH (term)<-[link:HAS_KEYPHRASE]-(document) WHERE $ids IS NULL OR document.id IN $ids
  RETURN type(link) AS type, document.id AS other, round(1 / sqrt(link.rank), 6) AS weight
}
WITH name, type, other, weight ORDER BY type, other
RETURN name, collect([type, other, weight]) AS edges ORDER BY name
