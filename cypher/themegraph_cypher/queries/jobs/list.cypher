// Jobs' ids, newest first. With $current, only the unfinished ones, and a document's last outcome
// while it holds: a failure until it is dismissed, and a success until the document is deleted.
MATCH (job:Job) WHERE job.sequence < $before
  AND ($collections IS NULL OR job.collection IN $collections)
  AND ($statuses IS NULL OR job.status IN $statuses)
WITH job ORDER BY job.sequence DESC
WITH job WHERE NOT $current OR job.load IS NOT NULL OR (
  CASE job.status
    WHEN 'failed' THEN job.input IS NOT NULL
    WHEN 'succeeded' THEN EXISTS { (:Document {collection: job.collection, id: job.document_id}) }
    ELSE false
  END
  AND NOT EXISTS {
    MATCH (later:Job {collection: job.collection, document_id: job.document_id})
    WHERE later.sequence > job.sequence AND later.status <> 'cancelled'
      AND (later.size > 0 OR job.size = 0 OR job.status = 'succeeded')
  })
RETURN job.id AS id, job.sequence AS sequence LIMIT $limit
