// Save a collection's topics in their packed form, and have them found again.
MATCH (collection:Collection {name: $collection})
MERGE (state:ThemegraphTopics {collection: $collection})
SET state += $state, collection.topics_version = randomUUID(), collection.next_topic = null,
    collection.revision = collection.revision + 1, collection.refresh_after = 0,
    collection.stale_since = timestamp()
