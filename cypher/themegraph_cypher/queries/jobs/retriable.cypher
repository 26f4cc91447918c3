// What decides whether a job can be retried.
MATCH (job:Job {id: $id})
SET job.lock = true REMOVE job.lock
RETURN job.status AS status, job.size AS size,
       job.collection AS collection, job.document_id AS document_id,
       job.input IS NOT NULL AS has_input,
       EXISTS {
         MATCH (later:Job {collection: job.collection, document_id: job.document_id})
         WHERE later.sequence > job.sequence AND later.size > 0
           AND NOT later.status IN ['failed', 'cancelled']
       } AS superseded
