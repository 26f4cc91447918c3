// Start a new revision in which these documents were written or deleted. Its number may have been
// used before, by a history that a restore has undone, so a random stamp tells the two apart.
MATCH (collection:Collection {name: $name})
SET collection.revision = collection.revision + 1, collection.census = $census,
    collection.changed = timestamp(),
    collection.stale_since = coalesce(collection.stale_since, timestamp())
SET collection.stamp = toString(collection.revision) + '-' + left(randomUUID(), 8)
CREATE (:ThemegraphRevision {collection: $name, stamp: collection.stamp})
WITH collection
UNWIND $documents AS document
MERGE (change:Change {collection: $name, document: document})
SET change.revision = collection.revision
