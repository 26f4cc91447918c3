// Write Documents and their Segments, adopt the Words written for them, and link their Terms.
MATCH (collection:Collection {name: $collection})
UNWIND $documents AS new
MERGE (document:Document {collection: $collection, id: new.id})
FOREACH (key IN [key IN keys(document) WHERE key STARTS WITH 'metadata.' AND new.properties.metadata IS NOT NULL]
         | REMOVE document[key])
// It keeps its vectors until it is encoded again, since most of its passages may be the same.
SET document.passages = null, document.linked = null, document.encode_after = 0
SET document += new.properties, document.updated = timestamp()
FOREACH (_ IN CASE WHEN new.replaces THEN [] ELSE [1] END | CREATE (collection)-[:CONTAINS]->(document))
WITH document, new
CALL (document, new) {
  UNWIND new.words AS row
  MATCH (word:Word) WHERE elementId(word) = row[0]
  SET word.themerank = row[1], word.theme = row[2]
  MERGE (term:Term {collection: $collection, name: word.name})
  CREATE (document)-[:HAS_WORD]->(word)-[:OF_TERM]->(term)
}
CALL (document, new) {
  UNWIND new.keyphrases AS phrase
  MERGE (term:Term {collection: $collection, name: phrase.key})
  CREATE (document)-[:HAS_KEYPHRASE {rank: phrase.rank, score: phrase.score}]->(term)
}
CALL (document, new) {
  UNWIND new.segments AS row
  CREATE (document)-[:HAS_SEGMENT]->(segment:Segment)
  SET segment = row.properties
  WITH segment, row
  CALL (segment, row) {
    UNWIND keys(row.mentions) AS key
    MERGE (term:Term {collection: $collection, name: key})
    CREATE (segment)-[:MENTIONS {count: row.mentions[key]}]->(term)
  }
  WITH collect(segment) AS segments
  UNWIND range(1, size(segments) - 1) AS place
  WITH segments[place - 1] AS before, segments[place] AS after
  CREATE (before)-[:NEXT]->(after)
}
