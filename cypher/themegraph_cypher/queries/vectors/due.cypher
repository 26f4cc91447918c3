// Collections with documents to encode, after a lull or five minutes. Waiting jobs go first, but
// a collection that has been quiet for half a minute gets a turn among them every ten seconds.
// Collections take turns too, so that a small one does not wait for a large one.
WITH EXISTS { MATCH (job:Job) WHERE job.turn IS NOT NULL } AS jobs_wait
MATCH (collection:Collection)
WHERE collection.topics_revision < collection.revision AND collection.deleting IS NULL
  AND collection.encoder IS NOT NULL
  AND CASE WHEN jobs_wait
      THEN collection.changed < timestamp() - 30000 AND coalesce(collection.encoded_at, 0) < timestamp() - 10000
      ELSE collection.changed < timestamp() - 500 OR collection.stale_since < timestamp() - 300000 END
// A row for each of some documents, so that several processes are woken to share the work.
CALL (collection) {
  MATCH (document:Document) USING INDEX SEEK document:Document(collection, encode_after)
  WHERE document.collection = collection.name AND document.encode_after < timestamp()
  RETURN document LIMIT $limit
}
RETURN collection.name AS name ORDER BY coalesce(collection.encoded_at, 0), name LIMIT $limit
