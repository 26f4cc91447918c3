// Make the collection if it is new. An existing one is only read, so writers are not held up.
MERGE (collection:Collection {name: $name})
ON CREATE SET collection.created = timestamp(), collection.scope = $scope, collection.census = '{}',
  collection.revision = 0, collection.topics_revision = 0, collection.granularity = 0.0,
  collection.changed = timestamp(), collection.refresh_after = 0,
  collection.stamp = '0', collection.unstamped = 0
RETURN collection.deleting IS NOT NULL AS deleting
