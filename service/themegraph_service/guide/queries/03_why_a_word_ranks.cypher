// The flows into the newest document's first keyword. Their weights add up to its ThemeRank.
MATCH (document:Document) WITH document ORDER BY document.updated DESC, document.id LIMIT 1
MATCH (document)-[:HAS_WORD]->(word) WITH word ORDER BY word.themerank DESC, word.position LIMIT 1
MATCH (source)-[flow:THEME_FLOWS]->(word)
RETURN word.name AS keyword, word.themerank AS themerank, source.name AS source,
  flow.count AS shared_sentences, flow.weight AS weight
ORDER BY weight DESC, source
