// Take the lock under which a collection's Documents and Terms change. With one lock there is
// no deadlock, no Term goes while another writer links it, and revisions commit in order.
MATCH (collection:Collection {name: $name})
SET collection.lock = true REMOVE collection.lock
RETURN collection {.*} AS collection
