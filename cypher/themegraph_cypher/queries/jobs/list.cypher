// Jobs' ids, newest first.
MATCH (job:Job) WHERE job.sequence < $before
  AND ($collections IS NULL OR job.collection IN $collections)
  AND ($statuses IS NULL OR job.status IN $statuses)
RETURN job.id AS id, job.sequence AS sequence ORDER BY job.sequence DESC LIMIT $limit
