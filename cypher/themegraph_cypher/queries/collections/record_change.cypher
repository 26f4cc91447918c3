// Start a new revision in which these documents were written or deleted.
MATCH (collection:Collection {name: $name})
SET collection.revision = collection.revision + 1, collection.census = $census,
    collection.changed = timestamp(),
    collection.stale_since = coalesce(collection.stale_since, timestamp())
WITH collection
UNWIND $documents AS document
MERGE (change:Change {collection: $name, document: document})
SET change.revision = collection.revision
