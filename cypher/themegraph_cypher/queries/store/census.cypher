// The figures behind /metrics.
CALL () { MATCH (job:Job) WITH job.status AS status, count(*) AS jobs RETURN collect([status, jobs]) AS jobs }
CALL () {
  MATCH (job:Job) WHERE job.load IS NOT NULL
  RETURN sum(job.load) AS queued_bytes, coalesce(timestamp() - min(job.submitted), 0) / 1e3 AS oldest
}
RETURN jobs, queued_bytes, oldest, COUNT { (:Document) } AS documents
