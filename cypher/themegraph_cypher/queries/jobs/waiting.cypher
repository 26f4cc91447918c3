// The jobs whose turn is next. One document's jobs run one at a time, in the order submitted.
MATCH (job:Job) WHERE job.turn IS NOT NULL
WITH job ORDER BY job.turn
WHERE NOT EXISTS {
  MATCH (earlier:Job {collection: job.collection, document_id: job.document_id})
  WHERE earlier.status IN ['queued', 'running'] AND earlier.sequence < job.sequence
}
RETURN job.id AS id, job.collection AS collection, job.load AS load,
       coalesce(job.alone, false) AS alone
LIMIT $limit
