// Hide a collection, so that it can be deleted in steps, and name its jobs.
MATCH (collection:Collection {name: $name})
SET collection.deleting = true
RETURN COLLECT {
  MATCH (job:Job) WHERE job.collection = $name AND job.document_id IS NOT NULL
    AND job.status IN ['queued', 'running', 'failed']
  RETURN job.id
} AS jobs
