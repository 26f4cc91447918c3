// Collections whose topics are stale: once their jobs are done, or every five minutes meanwhile.
MATCH (collection:Collection)
WHERE collection.topics_revision < collection.revision AND collection.deleting IS NULL
  AND collection.refresh_after < timestamp()
  AND (collection.stale_since < timestamp() - 300000
       OR collection.changed < timestamp() - 500 AND NOT EXISTS {
         MATCH (job:Job) USING INDEX job:Job(load)
         WHERE job.load IS NOT NULL AND job.collection = collection.name
       })
RETURN collection.name AS name ORDER BY collection.stale_since, name LIMIT $limit
