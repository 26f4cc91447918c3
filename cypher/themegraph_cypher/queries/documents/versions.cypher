// What differs once a Document has been written to. Every writer changes one of these properties.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
RETURN document {.id, .updated, .encode_after, .linked} AS version
