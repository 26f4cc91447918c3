// Forget jobs that ended long enough ago.
MATCH (job:Job) WHERE job.sequence < (timestamp() - $age) * 1000 AND job.finished < timestamp() - $age
  AND job.leaving IS NULL
WITH job ORDER BY job.sequence LIMIT 5000
DELETE job
