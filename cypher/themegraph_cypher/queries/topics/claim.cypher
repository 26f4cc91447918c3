// Keep other workers from refreshing these topics too. If this one dies, the claim runs out.
MATCH (collection:Collection {name: $collection})
SET collection.lock = true REMOVE collection.lock
WITH collection
WHERE collection.topics_revision < collection.revision AND collection.refresh_after < timestamp()
SET collection.refresh_after = timestamp() + $lease, collection.refreshing = true
RETURN collection.name AS name
