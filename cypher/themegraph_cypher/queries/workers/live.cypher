// How many worker processes have been heard from lately.
MATCH (worker:Worker) WHERE worker.seen > timestamp() - $within
RETURN sum(size(worker.processes)) AS processes
