// A page of the documents written or deleted after a revision.
MATCH (change:Change)
WHERE change.collection = $collection AND change.document > $after AND change.revision > $since
RETURN change.document AS id ORDER BY change.collection, change.document LIMIT $limit
