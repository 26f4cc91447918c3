// Why a live worker has no encoder, if none of them has one.
MATCH (worker:Worker) WHERE worker.seen > timestamp() - $within
WITH min(worker.encoder_problem) AS problem, count(nullIf(worker.encoder, 'none')) AS equipped
WHERE problem IS NOT NULL AND equipped = 0
RETURN problem
