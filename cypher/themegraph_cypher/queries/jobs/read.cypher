// These jobs, without their input. The lock waits out a commit that is being applied, so whoever
// sees a job succeed also finds its document. Everyone locks jobs in the order of their ids.
UNWIND $ids AS id
WITH id ORDER BY id
MATCH (job:Job {id: id})
SET job.lock = true REMOVE job.lock
RETURN job {.id, .status, .collection, .document_id, .outcome, .attempts, .warnings, .error_code,
            .error_message, .error_parts, .submitted, .finished} AS job
