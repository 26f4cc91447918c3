// The first collection after a name, with its documents' passages and the Topic of each segment.
MATCH (collection:Collection) WHERE collection.name > $after AND collection.deleting IS NULL
WITH collection ORDER BY collection.name LIMIT 1
RETURN collection.name AS name, collection.next_topic AS next_topic, COLLECT {
  MATCH (topic:Topic) WHERE topic.collection = collection.name AND topic.id IS NOT NULL
  RETURN topic {.id, .label, .terms} ORDER BY topic.id
} AS topics, COLLECT {
  MATCH (collection)-[:CONTAINS]->(document)
  RETURN document {.id, .digest, .passages, segments: COLLECT {
    MATCH (document)-[:HAS_SEGMENT]->(segment)
    RETURN coalesce([(segment)-[link:IN_TOPIC]->(topic) | [topic.id, link.fit]][0], [-1, 0])
    ORDER BY segment.position
  }} ORDER BY document.id
} AS documents
