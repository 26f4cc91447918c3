CREATE CONSTRAINT themegraph_topics IF NOT EXISTS
FOR (t:ThemegraphTopics) REQUIRE t.collection IS UNIQUE;
CREATE CONSTRAINT themegraph_supertopic IF NOT EXISTS
FOR (t:Supertopic) REQUIRE (t.collection, t.id) IS UNIQUE;
CREATE CONSTRAINT themegraph_subtopic IF NOT EXISTS
FOR (t:Subtopic) REQUIRE (t.collection, t.id) IS UNIQUE;

// A Document has `encode_after` only while it lacks its passages or its vectors.
CREATE INDEX themegraph_document_unencoded IF NOT EXISTS
FOR (d:Document) ON (d.collection, d.encode_after);

CALL db.awaitIndexes();
