// Every property of these documents.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
RETURN document {.*} AS document
