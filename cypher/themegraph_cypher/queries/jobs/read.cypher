// A row for each id: the job without its input, or null.
UNWIND $ids AS id
OPTIONAL MATCH (job:Job {id: id})
RETURN job {.id, .status, .collection, .document_id, .outcome, .attempts, .warnings, .error_code,
            .error_message, .error_parts, .submitted, .finished, .digest, .table,
            .text_digest} AS job
