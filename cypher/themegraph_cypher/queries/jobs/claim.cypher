// Start these jobs, unless they were cancelled meanwhile.
UNWIND $ids AS id
WITH id ORDER BY id
MATCH (job:Job {id: id})
SET job.lock = true REMOVE job.lock
WITH job WHERE job.status = 'queued'
SET job.status = 'running', job.turn = null, job.started = timestamp(), job.token = $token,
    job.owner = $owner, job.alone = size($ids) = 1
WITH job
OPTIONAL MATCH (document:Document {collection: job.collection, id: job.document_id})
USING INDEX SEEK document:Document(collection, id)  // planned on an empty store, it would scan
RETURN job.id AS id, job.collection AS collection, job.document_id AS document_id,
       job.input AS input, job.digest AS digest,
       coalesce(document.digest = job.digest, false) AS same_input,
       coalesce(document.analyser = $analyser AND document.reader IN $readers, false)
         AND (job.table IS NULL OR document.table IS NOT NULL) AS current,
       job.table AS table, document.table AS stored_table,
       coalesce(job.table <> coalesce(document.table, '') AND NOT job.replace
                AND job.text_digest <> document.text_digest, false) AS conflicts
