// Replace a collection's Topics. A segment or document that has gone meanwhile is passed over:
// its id may be another node's by now, hence the checks.
MATCH (collection:Collection {name: $collection})
SET collection.topics_revision = $revision, collection.next_topic = $next_topic,
    collection.refresh_after = timestamp() + $rest,
    collection.stale_since = CASE WHEN collection.revision > $revision THEN timestamp() END
WITH collection
CALL () {
  MATCH (old:Topic) WHERE old.collection = $collection AND old.id IS NOT NULL DETACH DELETE old
}
UNWIND $topics AS new
CREATE (topic:Topic {collection: $collection, id: new.id, label: new.label, terms: new.terms})
WITH topic, new
CALL (topic, new) {
  UNWIND new.segments AS member
  MATCH (segment:Segment {collection: $collection}) WHERE elementId(segment) = member[0]
  CREATE (segment)-[:IN_TOPIC {fit: member[1]}]->(topic)
}
CALL (topic, new) {
  UNWIND range(0, size(new.exemplars) - 1) AS rank
  MATCH (segment:Segment {collection: $collection}) WHERE elementId(segment) = new.exemplars[rank]
  CREATE (topic)-[:EXEMPLAR {rank: rank}]->(segment)
}
CALL (topic, new) {
  UNWIND new.documents AS node
  MATCH (document:Document {collection: $collection}) WHERE elementId(document) = node
  CREATE (document)-[:MAIN_TOPIC]->(topic)
}
