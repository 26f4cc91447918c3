// The documents written or deleted after a revision.
MATCH (change:Change)
WHERE change.collection = $collection AND change.document IS NOT NULL AND change.revision > $since
RETURN collect(change.document) AS ids
