// The most typical passages of the largest topic. Each DISCUSSES is one passage of its segment.
MATCH (topic:Topic)
WITH topic ORDER BY topic.passages DESC, topic.collection, topic.id LIMIT 1
MATCH (topic)<-[:PART_OF]-(part)<-[passage:DISCUSSES]-()<-[:HAS_SEGMENT]-(document)
RETURN topic.label AS topic, part.label AS part, document.id AS document,
       substring(document.text, passage.start, passage.end - passage.start) AS text
ORDER BY passage.fit DESC, document LIMIT 10
