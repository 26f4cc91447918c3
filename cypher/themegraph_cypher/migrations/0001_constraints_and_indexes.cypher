// MERGE is unique only under a constraint. Every name starts with themegraph_.
CREATE CONSTRAINT themegraph_store IF NOT EXISTS FOR (s:ThemegraphStore) REQUIRE s.name IS UNIQUE;
CREATE CONSTRAINT themegraph_queue IF NOT EXISTS FOR (q:Queue) REQUIRE q.name IS UNIQUE;
CREATE CONSTRAINT themegraph_job IF NOT EXISTS FOR (j:Job) REQUIRE j.id IS UNIQUE;
CREATE CONSTRAINT themegraph_worker IF NOT EXISTS FOR (w:Worker) REQUIRE w.id IS UNIQUE;
CREATE CONSTRAINT themegraph_key IF NOT EXISTS FOR (k:ApiKey) REQUIRE k.name IS UNIQUE;
CREATE CONSTRAINT themegraph_collection IF NOT EXISTS FOR (c:Collection) REQUIRE c.name IS UNIQUE;
CREATE CONSTRAINT themegraph_document IF NOT EXISTS
FOR (d:Document) REQUIRE (d.collection, d.id) IS UNIQUE;
CREATE CONSTRAINT themegraph_term IF NOT EXISTS
FOR (t:Term) REQUIRE (t.collection, t.name) IS UNIQUE;
CREATE CONSTRAINT themegraph_topic IF NOT EXISTS
FOR (t:Topic) REQUIRE (t.collection, t.id) IS UNIQUE;
CREATE CONSTRAINT themegraph_change IF NOT EXISTS
FOR (c:Change) REQUIRE (c.collection, c.document) IS UNIQUE;

// A job has a turn only while it is queued, a load until it ends, and an owner while it runs.
CREATE INDEX themegraph_job_turn IF NOT EXISTS FOR (j:Job) ON j.turn;
CREATE INDEX themegraph_job_load IF NOT EXISTS FOR (j:Job) ON j.load;
CREATE INDEX themegraph_job_owner IF NOT EXISTS FOR (j:Job) ON j.owner;
CREATE INDEX themegraph_job_sequence IF NOT EXISTS FOR (j:Job) ON j.sequence;
CREATE INDEX themegraph_job_document IF NOT EXISTS FOR (j:Job) ON (j.collection, j.document_id);

CREATE INDEX themegraph_document_digest IF NOT EXISTS FOR (d:Document) ON (d.collection, d.digest);

CREATE FULLTEXT INDEX themegraph_lemmas IF NOT EXISTS FOR (s:Segment) ON EACH [s.lemmas]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CALL db.awaitIndexes();
