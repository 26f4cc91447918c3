// Record a change that users asked for. The topics are refreshed without the usual rest.
MATCH (collection:Collection {name: $collection})
MERGE (state:ThemegraphTopics {collection: $collection})
SET state += $state, collection += $setting, collection.revision = collection.revision + 1,
    collection.stale_since = 0,
    collection.refresh_after = CASE WHEN collection.refreshing THEN collection.refresh_after ELSE 0 END
