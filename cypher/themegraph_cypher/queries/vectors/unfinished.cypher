// The documents that still wait for their passages or for some of their vectors.
MATCH (document:Document) USING INDEX SEEK document:Document(collection, encode_after)
WHERE document.collection = $collection AND document.encode_after IS NOT NULL
RETURN collect(document.id) AS ids
