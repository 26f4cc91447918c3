// The profiles of the documents whose segments hold most of some weighted stems.
CALL db.index.fulltext.queryNodes('themegraph_lemmas', $lucene, $settings)
YIELD node AS segment, score
WITH segment, score
WHERE segment.collection = $collection AND segment.document <> $id
  AND ($ids IS NULL OR segment.document IN $ids)
WITH segment, score LIMIT $segments
WITH segment.document AS id, max(score) AS score ORDER BY score DESC, id LIMIT $limit
MATCH (document:Document {collection: $collection, id: id})
RETURN id, document.profile AS profile ORDER BY id
