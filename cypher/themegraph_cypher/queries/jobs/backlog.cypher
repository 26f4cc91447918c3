// How many jobs are unfinished, and the size of their input.
MATCH (job:Job) WHERE job.load IS NOT NULL
RETURN count(job) AS jobs, sum(job.load) AS bytes
