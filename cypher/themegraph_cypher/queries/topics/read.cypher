// A collection's Topics, largest first, each with its best segments.
MATCH (topic:Topic) WHERE topic.collection = $collection AND topic.id IS NOT NULL
WITH topic, CASE WHEN $ids IS NULL THEN COUNT { (topic)<-[:IN_TOPIC]-() }
                 ELSE COUNT { (topic)<-[:IN_TOPIC]-(segment) WHERE segment.document IN $ids } END AS segments
WHERE segments > 0
RETURN topic.id AS id, elementId(topic) AS node, topic.label AS label, topic.terms AS terms, segments,
  COLLECT {
    MATCH (topic)<-[:MAIN_TOPIC]-(document) WHERE $ids IS NULL OR document.id IN $ids
    RETURN document.id AS id ORDER BY id
  } AS document_ids,
  COLLECT {
    MATCH (topic)-[link:EXEMPLAR]->(segment) WHERE $ids IS NULL OR segment.document IN $ids
    RETURN [segment.document, segment.start, segment.end, 1.0] ORDER BY link.rank
  } AS exemplars
ORDER BY segments DESC, id
