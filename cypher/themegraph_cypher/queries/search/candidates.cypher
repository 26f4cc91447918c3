// The segments that Lucene ranks best, with how often each holds each stem or pair of stems.
// Lucene's scores draw on every collection's totals, so they only choose; the caller ranks.
CALL db.index.fulltext.queryNodes('themegraph_lemmas', $lucene, $settings) YIELD node AS segment
WITH segment
WHERE segment.collection = $collection AND ($ids IS NULL OR segment.document IN $ids)
WITH segment, segment.lemmas AS lemmas LIMIT $limit
RETURN collect([segment.document, segment.start, segment.end, segment.stems,
                [needle IN $needles | size(split(lemmas, needle)) - 1]]) AS segments
