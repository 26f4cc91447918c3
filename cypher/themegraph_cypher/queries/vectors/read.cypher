// The passages of those documents that still have these digests, and their vectors by this encoder.
UNWIND $documents AS wanted
MATCH (document:Document {collection: $collection, id: wanted[0]})
USING INDEX SEEK document:Document(collection, id)
WITH document, document.encoder = $encoder AS usable WHERE document.digest = wanted[1]
RETURN collect([document.id, document.passages, CASE WHEN usable THEN document.encoded END,
                CASE WHEN usable THEN document.vectors END]) AS documents
