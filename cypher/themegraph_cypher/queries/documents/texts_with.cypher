// The texts of those of these documents that have a string in them. It is given in small letters.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
USING INDEX SEEK document:Document(collection, id)
WITH id, document.digest AS digest, document.text AS text WHERE toLower(text) CONTAINS $string
RETURN collect([id, digest, text]) AS documents
