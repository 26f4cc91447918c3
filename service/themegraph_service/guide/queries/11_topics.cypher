// The largest topics, each with its most typical segments.
MATCH (topic:Topic)
WITH topic ORDER BY COUNT { (topic)<-[:IN_TOPIC]-() } DESC, topic.collection, topic.id LIMIT 6
MATCH path = (topic)-[:EXEMPLAR]->(:Segment)
RETURN path
