// Link documents, their segments and their passages to topics, where that changes anything.
// A document that has been written since is passed over.
UNWIND $documents AS new
MATCH (document:Document {collection: $collection, id: new.id})
USING INDEX SEEK document:Document(collection, id)
WITH document, new
WHERE document.digest = new.digest AND document.passages IS NOT NULL
  AND coalesce(document.linked <> new.mark, true)
SET document.linked = new.mark
WITH document, new,
     COLLECT { MATCH (document)-[:HAS_SEGMENT]->(own) RETURN own ORDER BY own.position } AS segments
CALL (document, segments) {
  UNWIND [document] + segments AS part
  MATCH (part)-[old:MAIN_TOPIC|IN_TOPIC|DISCUSSES]->() DELETE old
}
CALL (document, new) {
  MATCH (topic:Topic {collection: $collection, id: new.main})
  CREATE (document)-[:MAIN_TOPIC]->(topic)
}
CALL (segments, new) {
  UNWIND new.segments AS row
  WITH segments[row[0]] AS segment, row WHERE segment IS NOT NULL
  MATCH (topic:Topic {collection: $collection, id: row[1]})
  CREATE (segment)-[:IN_TOPIC {fit: row[2]}]->(topic)
}
CALL (segments, new) {
  UNWIND new.passages AS row
  WITH segments[row[0]] AS segment, row WHERE segment IS NOT NULL
  MATCH (topic:Subtopic {collection: $collection, id: row[1]})
  CREATE (segment)-[:DISCUSSES {fit: row[2], start: row[3], end: row[4]}]->(topic)
}
