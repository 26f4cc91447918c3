// How much of each of these documents is in each Topic.
UNWIND $page AS id
MATCH (document:Document {collection: $collection, id: id})-[:HAS_SEGMENT]->(segment)-[:IN_TOPIC]->(topic)
WITH document, topic, count(*) AS segments, sum(segment.stems) AS stems
RETURN topic.id AS topic, topic.label AS topic_label, document.id AS document_id,
       document.title AS title, document.date AS date, segments,
       round(toFloat(stems) / document.stems, 3) AS share,
       EXISTS { (document)-[:MAIN_TOPIC]->(topic) } AS main
ORDER BY document_id, share DESC, topic
