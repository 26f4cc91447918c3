// Profiles in the order of their documents' digests: as good as random, and the same on every store.
MATCH (document:Document)
WHERE document.collection = $collection AND document.digest IS NOT NULL
WITH document ORDER BY document.collection, document.digest, document.id LIMIT $limit
RETURN document.profile AS profile
