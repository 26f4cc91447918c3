// Queue new jobs, or failed ones again. Sequences are microseconds, and never repeat or go back.
MATCH (queue:Queue {name: 'jobs'})
WITH queue, timestamp() * 1000 AS now
WITH queue, CASE WHEN queue.sequence > now THEN queue.sequence ELSE now END AS first
SET queue.sequence = first + size($jobs)
WITH first
UNWIND range(0, size($jobs) - 1) AS index
WITH $jobs[index] AS fields, index, first + index AS sequence
MERGE (job:Job {id: fields.id})
SET job += fields, job.status = 'queued', job.attempts = 0, job.submitted = timestamp(),
    job.sequence = sequence, job.place = sequence, job.due = sequence + $patience,
    job.turn = CASE WHEN $is_first[index] THEN sequence + $patience END
REMOVE job.leaving, job.error_code, job.error_message, job.error_parts, job.finished
RETURN job.submitted AS submitted
