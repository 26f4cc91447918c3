// Say that this worker and these processes of its pool live, and forget workers long gone.
MERGE (worker:Worker {id: $id})
SET worker.seen = timestamp(), worker.processes = $processes, worker.format = $format
WITH worker
MATCH (gone:Worker) WHERE gone.seen < timestamp() - 3600000
DELETE gone
