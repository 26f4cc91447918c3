// Live workers that write an older format. A backup from another clock may be from the future.
MATCH (worker:Worker)
WHERE abs(timestamp() - worker.seen) < $within AND coalesce(worker.format, 1) < $format
RETURN worker.id AS id
