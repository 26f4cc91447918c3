// Those of these documents that have a job in line already.
UNWIND $ids AS id
CALL (id) {
  MATCH (job:Job) USING INDEX SEEK job:Job(collection, document_id, place)
  WHERE job.collection = $collection AND job.document_id = id AND job.place IS NOT NULL
  RETURN job LIMIT 1
}
RETURN collect(id) AS ids
