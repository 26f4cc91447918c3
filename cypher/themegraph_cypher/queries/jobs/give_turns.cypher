// Give a turn to the first job in each of these lines, unless it is running or has ended.
UNWIND $lines AS line
WITH DISTINCT line.collection AS collection, line.document_id AS document
CALL (collection, document) {
  MATCH (job:Job) USING INDEX SEEK job:Job(collection, document_id, place)
  WHERE job.collection = collection AND job.document_id = document AND job.place IS NOT NULL
  RETURN job ORDER BY job.collection, job.document_id, job.place LIMIT 1
}
WITH job WHERE job.status = 'queued'
SET job.lock = true REMOVE job.lock
WITH job WHERE job.status = 'queued'
SET job.turn = job.due
