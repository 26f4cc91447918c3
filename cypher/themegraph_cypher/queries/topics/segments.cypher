// A page of documents' segments, with the topic that each is in now.
MATCH (document:Document) WHERE document.collection = $collection AND document.id > $after
WITH document ORDER BY document.collection, document.id LIMIT $limit
RETURN document.id AS id, elementId(document) AS node, COLLECT {
  MATCH (document)-[:HAS_SEGMENT]->(segment)
  RETURN [elementId(segment), replace(segment.lemmas, $scope, ''),
          [(segment)-[link:MENTIONS]->(term) | [term.name, link.count]],
          [(segment)-[:IN_TOPIC]->(topic) | topic.id][0]]
  ORDER BY segment.position
} AS segments
