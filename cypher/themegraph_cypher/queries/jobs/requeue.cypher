// Put an attempt's jobs back in their old turn. A suspect runs alone from now on, and an attempt
// counts against it only if it already did.
UNWIND $ids AS id
WITH id ORDER BY id
MATCH (job:Job {id: id})
SET job.lock = true REMOVE job.lock
WITH job WHERE job.token = $token
WITH job, job.attempts + CASE WHEN $suspect AND job.alone THEN 1 ELSE 0 END AS attempts
SET job.status = 'queued', job.turn = job.due, job.attempts = attempts,
    job.alone = $suspect OR attempts > 0
REMOVE job.owner, job.token
RETURN job.id AS id, attempts
