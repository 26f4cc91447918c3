// Forget what these jobs were given.
UNWIND $ids AS id
WITH id ORDER BY id
MATCH (job:Job {id: id})
REMOVE job.input
