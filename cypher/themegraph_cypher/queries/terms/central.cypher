// The documents in which each Term is most central: by its rank among the keyphrases, and its
// ThemeRank as a share of the document's highest.
UNWIND $names AS name
MATCH (term:Term {collection: $collection, name: name})
CALL (term) {
  CALL (term) {
    MATCH (term)<-[link:HAS_KEYPHRASE]-(document)
    RETURN document, 1 / sqrt(link.rank) AS share, document.keyphrases[link.rank - 1] AS text
    UNION ALL
    MATCH (term)<-[:OF_TERM]-(word) WHERE $words
    MATCH (word)<-[:HAS_WORD]-(document)
    RETURN document, (word.themerank + word.isf / 1e3) / (document.themerank + 1) AS share, null AS text
  }
  WITH document, round(sum(share), 6) AS score, max(text) AS text
  WITH document.id AS id, score, text WHERE $ids IS NULL OR id IN $ids
  WITH id, score, text ORDER BY score DESC, id
  RETURN count(*) AS documents, collect({id: id, score: score, text: text})[..$limit] AS best
}
RETURN name, documents, best
