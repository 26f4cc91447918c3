// Documents that need passages or vectors, and that no live process has claimed.
MATCH (document:Document) USING INDEX SEEK document:Document(collection, encode_after)
WHERE document.collection = $collection AND document.encode_after < timestamp()
RETURN document.id AS id, document.words AS words LIMIT $limit
