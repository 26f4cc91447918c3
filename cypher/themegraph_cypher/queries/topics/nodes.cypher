// The node of each of a collection's topics, at every level.
CALL () {
  MATCH (topic:Supertopic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
  UNION ALL
  MATCH (topic:Topic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
  UNION ALL
  MATCH (topic:Subtopic) WHERE topic.collection = $collection AND topic.id IS NOT NULL RETURN topic
}
RETURN topic.id AS id, elementId(topic) AS node
