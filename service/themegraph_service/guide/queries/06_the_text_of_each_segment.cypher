// How each segment of the newest document opens. Offsets count characters in the document's text.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_SEGMENT]->(segment)
RETURN segment.position AS position, segment.label AS label,
  left(substring(document.text, segment.start, segment.end - segment.start), 200) AS opening
ORDER BY position LIMIT 50
