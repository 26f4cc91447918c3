// A phrase has no Words. Its neighbours are the phrases of the segments that mention it.
MATCH (:Term {collection: $collection, name: $name})<-[:MENTIONS]-(segment)-[:MENTIONS]->(other)
WHERE $ids IS NULL OR segment.document IN $ids
WITH other.name AS term, count(*) AS weight
RETURN term, weight ORDER BY weight DESC, term LIMIT $limit
