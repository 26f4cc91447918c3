// Change a document's title, date or metadata.
MATCH (document:Document {collection: $collection, id: $id})
SET document += $properties, document.updated = timestamp()
RETURN document.id AS id
