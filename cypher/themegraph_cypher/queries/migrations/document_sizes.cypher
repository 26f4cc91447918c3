// A page of documents by id, with their sizes.
MATCH (document:Document) WHERE document.collection = $collection AND document.id > $after
WITH document ORDER BY document.collection, document.id LIMIT $limit
RETURN document.id AS id, document.words AS words
