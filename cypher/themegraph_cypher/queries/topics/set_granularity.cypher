// Ask for coarser or finer topics.
MATCH (collection:Collection {name: $collection}) WHERE collection.granularity <> $granularity
SET collection.granularity = $granularity, collection.revision = collection.revision + 1,
    collection.refresh_after = 0, collection.stale_since = 0
