// Collections whose topics are stale: once their jobs are done, or every five minutes meanwhile.
MATCH (collection:Collection)
WHERE collection.topics_revision < collection.revision AND collection.deleting IS NULL
  AND collection.refresh_after < timestamp()
  AND (collection.stale_since < timestamp() - 300000
       OR collection.changed < timestamp() - 500 AND NOT EXISTS {
         MATCH (job:Job) USING INDEX SEEK job:Job(collection, document_id, place)
         WHERE job.collection = collection.name AND job.document_id IS NOT NULL
           AND job.place IS NOT NULL
       })
RETURN collection.name AS name ORDER BY collection.stale_since, name LIMIT $limit
