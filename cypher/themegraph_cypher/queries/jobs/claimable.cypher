// A row for each worker process that would find something to do in the queue.
CALL () {
  MATCH (job:Job) WHERE job.turn IS NOT NULL RETURN job LIMIT $limit
  UNION ALL
  MATCH (job:Job) WHERE job.leaving IS NOT NULL RETURN job LIMIT 1
}
RETURN job.id AS id
