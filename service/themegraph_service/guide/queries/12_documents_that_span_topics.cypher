// The documents whose segments fall in the most topics.
MATCH (document:Document)-[:HAS_SEGMENT]->()-[:IN_TOPIC]->(topic)
WITH DISTINCT document, topic ORDER BY topic.id
RETURN document.collection AS collection, document.id AS document, collect(topic.label) AS topics
ORDER BY size(topics) DESC, collection, document LIMIT 20
