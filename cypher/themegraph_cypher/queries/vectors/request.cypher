// Have these documents encoded, and give up the claim to refresh the topics.
MATCH (collection:Collection {name: $collection})
SET collection.refresh_after = timestamp() + 500, collection.refreshing = null
WITH collection
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
USING INDEX SEEK document:Document(collection, id)
SET document.encode_after = coalesce(document.encode_after, 0)
