// The documents that have a matching segment.
CALL db.index.fulltext.queryNodes('themegraph_lemmas', $lucene) YIELD node AS segment
WITH segment WHERE segment.collection = $collection
WITH DISTINCT segment.document AS id WHERE $ids IS NULL OR id IN $ids
RETURN collect(id) AS ids
