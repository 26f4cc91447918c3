// How many segments match.
CALL db.index.fulltext.queryNodes('themegraph_lemmas', $lucene) YIELD node
RETURN count(*) AS segments
