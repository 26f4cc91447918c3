// Each attempt under way, and whether its worker has said that its process lives.
// Workers beat by the database's clock, so their own clocks do not matter.
MATCH (job:Job) WHERE job.owner IS NOT NULL
WITH job.owner AS owner, job.token AS token, max(job.started) AS started, collect(job.id) AS ids
OPTIONAL MATCH (worker:Worker {id: split(owner, '/')[0]})
WITH owner, token, ids, started, worker, coalesce(worker.seen, 0) AS seen
RETURN owner, token, ids, timestamp() - started AS age,
       seen > started + 1000 AND NOT owner IN worker.processes AS died,
       timestamp() - CASE WHEN seen > started THEN seen ELSE started END AS silence
