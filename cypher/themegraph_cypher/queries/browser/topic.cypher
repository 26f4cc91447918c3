// A topic, its most typical segments, their documents and their phrases.
MATCH path = (topic:Topic)<-[link:IN_TOPIC]-(segment)<-[:HAS_SEGMENT]-() WHERE elementId(topic) = $node
WITH path, topic, segment ORDER BY link.fit DESC LIMIT 8
OPTIONAL MATCH mention = (segment)-[:MENTIONS]->(term) WHERE term.name IN topic.terms
RETURN path, mention
