// The first two collections that have documents, from this name on: one may be done already.
MATCH (collection:Collection)
WHERE collection.name >= $first AND collection.deleting IS NULL
  AND EXISTS { (collection)-[:CONTAINS]->() }
RETURN collection.name AS name ORDER BY name LIMIT 2
