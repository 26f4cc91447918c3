// A Topic's segments, the most typical first.
MATCH (:Topic {collection: $collection, id: $topic})<-[link:IN_TOPIC]-(segment)
WHERE $ids IS NULL OR segment.document IN $ids
WITH segment, link.fit AS fit
ORDER BY fit DESC, segment.document, segment.position SKIP $skip LIMIT $limit
RETURN collect([segment.document, segment.start, segment.end, fit]) AS members
