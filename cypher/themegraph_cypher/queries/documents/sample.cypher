// Documents in the order of their digests: as good as random, and the same on every store.
MATCH (document:Document)
WHERE document.collection = $collection AND document.digest IS NOT NULL
  AND ($ids IS NULL OR document.id IN $ids)
WITH document ORDER BY document.collection, document.digest, document.id LIMIT $limit
RETURN document.id AS id, document.words AS words,
       CASE WHEN $profiles THEN document.profile END AS profile
