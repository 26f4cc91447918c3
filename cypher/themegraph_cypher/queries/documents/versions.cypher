// When each of these documents was last written. Whoever changes a Document sets `updated`.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
RETURN id, document.updated AS updated
