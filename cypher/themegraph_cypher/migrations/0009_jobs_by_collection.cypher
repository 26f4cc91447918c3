// A collection's latest jobs, and its failures, are found without reading any others.
CREATE INDEX themegraph_job_collection IF NOT EXISTS FOR (j:Job) ON (j.collection, j.sequence);
CREATE INDEX themegraph_job_failure IF NOT EXISTS FOR (j:Job) ON (j.collection, j.error_code);
CALL db.awaitIndexes();
