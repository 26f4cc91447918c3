// Documents, whole. Neo4j applies a commit piece by piece, so the lock waits out any writer.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
SET document.lock = true REMOVE document.lock
WITH document WHERE document.digest IS NOT NULL
RETURN document {.id, .title, .date, .metadata, .language, .digest, .text, .structure, .options,
                 .reader, .analysis, .concordance} AS document
