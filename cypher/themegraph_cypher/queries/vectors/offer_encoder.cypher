// Record this worker's encoder, and give every collection the one that the live workers settle on.
MATCH (worker:Worker {id: $worker})
FOREACH (_ IN CASE WHEN worker.encoder = $encoder AND coalesce(worker.encoder_problem, '') = coalesce($problem, '')
              THEN [] ELSE [1] END | SET worker.encoder = $encoder, worker.encoder_problem = $problem)
WITH worker
MATCH (live:Worker) WHERE live.seen > timestamp() - $within AND live.encoder IS NOT NULL
WITH live.encoder AS encoder ORDER BY encoder = 'none', encoder LIMIT 1
MATCH (collection:Collection) WHERE coalesce(collection.encoder <> encoder, true)
SET collection.lock = true REMOVE collection.lock
FOREACH (_ IN CASE WHEN collection.encoder <> encoder THEN [1] ELSE [] END |
  SET collection.revision = collection.revision + 1,
      collection.stale_since = coalesce(collection.stale_since, timestamp()))
SET collection.encoder = encoder
