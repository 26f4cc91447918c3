// A document's jobs that are unfinished, or failed and still hold their input.
MATCH (job:Job {collection: $collection, document_id: $id})
WHERE job.status IN ['queued', 'running', 'failed']
RETURN job.id AS id
