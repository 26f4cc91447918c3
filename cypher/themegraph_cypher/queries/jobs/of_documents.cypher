// The jobs of these documents that are unfinished, or failed and still hold their input.
UNWIND $documents AS document_id
MATCH (job:Job {collection: $collection, document_id: document_id})
WHERE job.status IN ['queued', 'running', 'failed']
RETURN job.id AS id
