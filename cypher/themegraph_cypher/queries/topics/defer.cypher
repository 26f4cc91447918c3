// Put off finding the topics afresh until the rest after the last time is over, unless a user has
// asked for a change. So a stream of batches never takes a whole worker. A row if it is put off.
MATCH (collection:Collection {name: $collection})
SET collection.lock = true REMOVE collection.lock
WITH collection WHERE collection.find_after > timestamp() AND collection.stale_since <> 0
SET collection.refresh_after = collection.find_after, collection.refreshing = null
RETURN collection.name AS name
