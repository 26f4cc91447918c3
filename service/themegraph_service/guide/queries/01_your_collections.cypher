// Each collection, with its size.
MATCH (collection:Collection)-[:CONTAINS]->(document)
RETURN collection.name AS collection, count(document) AS documents,
  sum(document.segments) AS segments, sum(document.words) AS words
ORDER BY documents DESC, collection
