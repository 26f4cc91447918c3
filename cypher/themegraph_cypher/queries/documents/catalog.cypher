// A page of the documents written or deleted after a revision. A deleted one has only its id.
MATCH (change:Change)
WHERE change.collection = $collection AND change.document > $after AND change.revision > $since
WITH change ORDER BY change.collection, change.document LIMIT $limit
OPTIONAL MATCH (document:Document {collection: $collection, id: change.document})
USING INDEX SEEK document:Document(collection, id)
WITH collect([change.document, document.digest, document.date, document.words, document.metadata,
              document.title,
              COLLECT { MATCH (document)-[:HAS_SEGMENT]->(segment) RETURN segment.end ORDER BY segment.end }])
     AS documents
WHERE size(documents) > 0
RETURN documents
