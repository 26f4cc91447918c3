// The term that most segments mention, with some of those segments and their documents.
MATCH (term:Term) WITH term ORDER BY COUNT { (term)<-[:MENTIONS]-() } DESC, term.name LIMIT 1
MATCH path = (term)<-[mention:MENTIONS]-(segment)<-[:HAS_SEGMENT]-(document)
RETURN path ORDER BY mention.count DESC, document.id, segment.position LIMIT 10
