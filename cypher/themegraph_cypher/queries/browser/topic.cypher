// A topic, its place among the levels, its most typical segments, their documents and their phrases.
MATCH (topic) WHERE elementId(topic) = $node
MATCH path = (topic)<-[:PART_OF*0..2]-()<-[link:DISCUSSES]-(segment)<-[:HAS_SEGMENT]-()
WITH path, topic, segment ORDER BY link.fit DESC LIMIT 8
OPTIONAL MATCH whole = (topic)-[:PART_OF]->()
OPTIONAL MATCH mention = (segment)-[:MENTIONS]->(term)
WHERE term.name IN [own IN topic.terms | toLower(own)]
RETURN path, whole, mention
