// End these jobs. With a token, only those that the token still owns; without, any unfinished.
// Only a failed job keeps its input, so that it can be retried. The next claim takes each out of
// its document's line, under the queue's lock, which this cannot hold.
UNWIND $endings AS ending
WITH ending ORDER BY ending.id
MATCH (job:Job {id: ending.id})
SET job.lock = true REMOVE job.lock
WITH job, ending
WHERE CASE WHEN $token IS NULL THEN job.load IS NOT NULL ELSE job.token = $token END
SET job += ending, job.finished = timestamp(), job.leaving = true,
    job.input = CASE WHEN ending.status = 'failed' THEN job.input END
REMOVE job.turn, job.load, job.owner, job.token, job.alone, job.due
RETURN job.id AS id
