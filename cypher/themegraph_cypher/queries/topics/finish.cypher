// Delete the topics that have gone, link the others to their parents and exemplars, and record
// the revision that they are now up to date with.
MATCH (collection:Collection {name: $collection}), (state:ThemegraphTopics {collection: $collection})
SET state.linked = $linked, collection.topics_revision = $revision, collection.refreshing = null,
    collection.refresh_after = 0,
    collection.find_after = CASE WHEN collection.stale_since = 0 THEN 0
                            ELSE coalesce(timestamp() + $rest, collection.find_after) END,
    collection.stale_since = CASE WHEN collection.revision > $revision THEN timestamp() END
WITH [new IN $topics | new.properties.id] AS ids
CALL (ids) {
  CALL () {
    MATCH (topic:Supertopic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
    UNION ALL
    MATCH (topic:Topic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
    UNION ALL
    MATCH (topic:Subtopic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
  }
  CALL (topic) { MATCH (topic)-[old:PART_OF|EXEMPLAR]->() DELETE old }
  WITH topic WHERE NOT topic.id IN ids
  DETACH DELETE topic
}
UNWIND $topics AS new
CALL (new) {
  MATCH (part:Subtopic {collection: $collection, id: new.properties.id})
  MATCH (whole:Topic {collection: $collection, id: new.parent})
  CREATE (part)-[:PART_OF]->(whole)
}
MATCH (topic:Topic {collection: $collection, id: new.properties.id})
CALL (topic, new) {
  MATCH (whole:Supertopic {collection: $collection, id: new.parent})
  CREATE (topic)-[:PART_OF]->(whole)
}
UNWIND range(0, size(new.exemplars) - 1) AS rank
MATCH (document:Document {collection: $collection, id: new.exemplars[rank][0]})
USING INDEX SEEK document:Document(collection, id)
MATCH (document)-[:HAS_SEGMENT]->(segment {position: new.exemplars[rank][1]})
WHERE document.linked IS NOT NULL
CREATE (topic)-[:EXEMPLAR {rank: rank}]->(segment)
