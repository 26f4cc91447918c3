// Change a document's title, date or metadata.
MATCH (document:Document {collection: $collection, id: $id})
FOREACH (key IN [key IN keys(document) WHERE key STARTS WITH 'metadata.'] | REMOVE document[key])
SET document += $properties, document.updated = timestamp()
RETURN document.id AS id
