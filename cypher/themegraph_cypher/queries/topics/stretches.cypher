// Where each of a collection's segments starts, and its Topic.
MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)-[:HAS_SEGMENT]->(segment)
OPTIONAL MATCH (segment)-[:IN_TOPIC]->(topic)
RETURN collect([document.id, segment.start, topic.id]) AS stretches
