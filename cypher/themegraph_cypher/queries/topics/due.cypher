// Collections whose topics are stale, and whose documents all have their vectors: once their jobs
// are done, or every five minutes meanwhile.
MATCH (collection:Collection)
WHERE collection.topics_revision < collection.revision AND collection.deleting IS NULL
  AND collection.refresh_after < timestamp() AND collection.encoder IS NOT NULL
  AND NOT EXISTS {
    MATCH (document:Document) USING INDEX SEEK document:Document(collection, encode_after)
    WHERE document.collection = collection.name AND document.encode_after IS NOT NULL
  }
  AND (collection.stale_since < timestamp() - 300000
       OR collection.changed < timestamp() - 500 AND NOT EXISTS {
         MATCH (job:Job) USING INDEX SEEK job:Job(collection, document_id, place)
         WHERE job.collection = collection.name AND job.document_id IS NOT NULL
           AND job.place IS NOT NULL
       })
RETURN collection.name AS name ORDER BY collection.stale_since, name LIMIT $limit
