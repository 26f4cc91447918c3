// The collections with these names, or all of them.
MATCH (collection:Collection)
WHERE ($names IS NULL OR collection.name IN $names) AND collection.name > $after
  AND collection.deleting IS NULL
RETURN collection {.*} AS collection ORDER BY collection.name LIMIT $limit
