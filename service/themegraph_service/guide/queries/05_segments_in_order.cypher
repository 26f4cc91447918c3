// The newest document as a chain of labelled segments.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_SEGMENT]->(segment)
RETURN segment ORDER BY segment.position LIMIT 25
