// What is wrong within each of these documents' graphs, and what to compare with its Analysis.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
WITH id, document, COLLECT { MATCH (document)-[:HAS_WORD]->(word) RETURN word } AS words,
     COLLECT { MATCH (document)-[:HAS_SEGMENT]->(s) RETURN s ORDER BY s.position } AS segments
RETURN id, [word IN words | [word.name, word.themerank]] AS themerank,
  [segment IN segments | [segment.start, segment.end]] AS segments,
  COLLECT {
    UNWIND words AS word
    CALL (word) { MATCH (word)<-[flow:THEME_FLOWS]-() RETURN sum(flow.weight) AS strength }
    WITH word, strength WHERE NOT coalesce(abs(word.themerank - strength) < $tolerance, false)
    RETURN 'the ThemeRank of ' + word.name + ' is not the sum of what flows into it' AS breach
    UNION ALL
    UNWIND words AS word
    MATCH (word)-[flow:THEME_FLOWS]->(target)
    WHERE abs(flow.weight - toFloat(flow.count) / word.isf) > $tolerance OR target.isf < word.isf
    RETURN 'the flow from ' + word.name + ' has the wrong weight or direction' AS breach
    UNION ALL
    UNWIND words AS word
    MATCH (word)-[:THEME_FLOWS|CO_OCCURS]->(other) WHERE NOT other IN words
    RETURN word.name + ' is linked to a word of another document' AS breach
    UNION ALL
    UNWIND words AS word
    WITH word WHERE [(word)-[:OF_TERM]->(t) | [t.collection, t.name]] <> [[$collection, word.name]]
    RETURN word.name + ' does not have exactly its own Term' AS breach
    UNION ALL
    UNWIND range(0, size(segments) - 1) AS place
    WITH segments[place] AS segment, segments[place + 1..place + 2] AS following
    WHERE [(segment)-[:NEXT]->(next) | next] <> following
    RETURN 'NEXT does not lead through its Segments in order' AS breach
    UNION ALL
    WITH document WHERE COUNT { (document)-[:HAS_KEYPHRASE]->() } <> size(document.keyphrases)
    RETURN 'its HAS_KEYPHRASE relationships do not match its keyphrases' AS breach
  } AS breaches
