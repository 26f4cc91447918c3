// Jobs' ids, newest first. With $current, only the unfinished ones, and a document's last outcome
// while it holds: a failure until it is dismissed, and a success until the document is deleted.
// Each part reads another index. Only the one that $among names has anything to find.
CALL () {
  MATCH (job:Job) USING INDEX job:Job(sequence)
  WHERE job.sequence < CASE $among WHEN 'all' THEN $before ELSE 0 END
    AND ($collections IS NULL OR job.collection IN $collections)
  RETURN job ORDER BY job.sequence DESC
  UNION ALL
  MATCH (job:Job) USING INDEX job:Job(collection, sequence)
  WHERE job.collection = CASE $among WHEN 'collection' THEN $collections[0] ELSE '' END
    AND job.sequence < $before
  RETURN job ORDER BY job.collection DESC, job.sequence DESC
  UNION ALL
  MATCH (job:Job) USING INDEX job:Job(collection, error_code)
  WHERE job.collection = CASE $among WHEN 'failures' THEN $collections[0] ELSE '' END
    AND job.error_code IS NOT NULL AND job.sequence < $before
  RETURN job ORDER BY job.sequence DESC
  UNION ALL
  MATCH (job:Job) USING INDEX SEEK job:Job(collection, document_id, place)
  WHERE job.collection = CASE $among WHEN 'unfinished' THEN $collections[0] ELSE '' END
    AND job.document_id IS NOT NULL AND job.place IS NOT NULL AND job.sequence < $before
  RETURN job ORDER BY job.sequence DESC
}
WITH job WHERE $statuses IS NULL OR job.status IN $statuses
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
