// Delete documents that have been cleared.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
DETACH DELETE document
