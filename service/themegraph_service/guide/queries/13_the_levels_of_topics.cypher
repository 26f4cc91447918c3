// The largest topics, each between the broader one that it is part of and its own parts.
MATCH (topic:Topic) WHERE topic.passages > 0
WITH topic ORDER BY topic.passages DESC, topic.collection, topic.id LIMIT 6
MATCH path = (:Subtopic)-[:PART_OF]->(topic)-[:PART_OF]->(:Supertopic)
RETURN path LIMIT 40
