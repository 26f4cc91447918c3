// What flows into and out of the Words of some Terms, summed over documents.
UNWIND $names AS name
MATCH (:Term {collection: $collection, name: name})<-[:OF_TERM]-(word)
WHERE $ids IS NULL OR EXISTS { MATCH (word)<-[:HAS_WORD]-(document) WHERE document.id IN $ids }
MATCH (word)-[flow:THEME_FLOWS]-(other)
WITH endNode(flow) = word AS inward, other.name AS term, round(sum(flow.weight), 6) AS weight
ORDER BY weight DESC, term
RETURN inward, collect({term: term, weight: weight})[..$limit] AS flows
