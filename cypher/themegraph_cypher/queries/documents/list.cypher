// A page of documents, by id.
MATCH (document:Document)
WHERE document.collection = $collection AND document.id > $after
  AND ($ids IS NULL OR document.id IN $ids)
  AND ($outdated_by IS NULL OR document.analyser <> $outdated_by)
WITH document ORDER BY document.collection, document.id LIMIT $limit
RETURN document {.id, .title, .date, .metadata, .language, .words, .segments, .keyphrases,
                 .warnings, .digest, .analyser} AS document
