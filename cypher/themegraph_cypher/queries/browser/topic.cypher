// A topic, its most typical segments, their documents and their phrases.
MATCH (topic:Topic)<-[link:IN_TOPIC]-(segment)<-[:HAS_SEGMENT]-(document) WHERE elementId(topic) = $node
WITH topic, segment, document ORDER BY link.fit DESC LIMIT 10
OPTIONAL MATCH (segment)-[:MENTIONS]->(term) WHERE term.name IN topic.terms
RETURN topic, segment, document, term
