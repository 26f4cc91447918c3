// The jobs whose turn is next. Only the first in a document's line has a turn at all, so the jobs
// behind it cost nothing here.
MATCH (job:Job) WHERE job.turn IS NOT NULL
WITH job ORDER BY job.turn LIMIT $limit
RETURN job.id AS id, job.collection AS collection, job.load AS load,
       coalesce(job.alone, false) AS alone
