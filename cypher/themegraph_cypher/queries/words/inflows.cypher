// The edges that add up to a word's ThemeRank.
MATCH (document:Document {collection: $collection, id: $id})-[:HAS_WORD]->(word {name: $word})
MATCH (word)<-[flow:THEME_FLOWS]-(source)
RETURN source.name AS word, flow.count AS shared, source.isf AS isf
