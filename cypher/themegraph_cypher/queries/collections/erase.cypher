// Delete documents of a hidden collection, with their Words and Segments. Its Terms go last.
UNWIND $nodes AS node
MATCH (document:Document) WHERE elementId(document) = node
CALL (document) { MATCH (document)-[:HAS_WORD|HAS_SEGMENT]->(part) DETACH DELETE part }
DETACH DELETE document
