// A job has a place in its document's line until the next has been given its turn.
CREATE INDEX themegraph_job_place IF NOT EXISTS
FOR (j:Job) ON (j.collection, j.document_id, j.place);
CREATE INDEX themegraph_job_leaving IF NOT EXISTS FOR (j:Job) ON j.leaving;
CREATE CONSTRAINT themegraph_revision IF NOT EXISTS
FOR (r:ThemegraphRevision) REQUIRE (r.collection, r.stamp) IS UNIQUE;
CALL db.awaitIndexes();

// Only the first job in a line keeps its turn.
MATCH (job:Job) WHERE job.load IS NOT NULL
SET job.place = job.sequence
WITH job ORDER BY job.sequence
WITH job.collection AS collection, job.document_id AS document, collect(job) AS line
FOREACH (later IN tail(line) | REMOVE later.turn);

// The revisions so far have no stamps, and export cursors name them by their numbers alone.
MATCH (collection:Collection) WHERE collection.stamp IS NULL
SET collection.stamp = toString(collection.revision), collection.unstamped = collection.revision;
