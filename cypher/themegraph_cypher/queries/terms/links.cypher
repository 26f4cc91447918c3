// A Term's strongest neighbours, and what flows into and out of it, summed over documents.
MATCH (:Term {collection: $collection, name: $name})<-[:OF_TERM]-(word)
WHERE $ids IS NULL OR EXISTS { MATCH (word)<-[:HAS_WORD]-(document) WHERE document.id IN $ids }
MATCH (word)-[link:CO_OCCURS|THEME_FLOWS]-(other)
WITH CASE WHEN link:CO_OCCURS THEN 'neighbours'
          WHEN endNode(link) = word THEN 'flows_in' ELSE 'flows_out' END AS kind,
     other.name AS term, sum(link.weight) AS weight
WITH kind, term, round(weight, 6) AS weight ORDER BY weight DESC, term
RETURN kind, collect({term: term, weight: weight})[..$limit] AS terms
