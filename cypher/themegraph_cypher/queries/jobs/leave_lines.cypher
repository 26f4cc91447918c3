// Take some jobs that have ended out of their documents' lines, and name the lines.
MATCH (job:Job) WHERE job.leaving IS NOT NULL
WITH job LIMIT $limit
WITH job ORDER BY job.id
REMOVE job.leaving, job.place
RETURN job.collection AS collection, job.document_id AS document_id
