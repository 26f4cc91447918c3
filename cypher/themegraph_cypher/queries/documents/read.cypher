// Documents, whole.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
RETURN document {.id, .title, .date, .metadata, .language, .digest, .text, .structure, .options,
                 .reader, .analysis, .concordance} AS document
