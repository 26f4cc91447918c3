// A page of documents, by id. With $outdated, only those that other code made.
MATCH (document:Document)
WHERE document.collection = $collection AND document.id > $after
  AND ($ids IS NULL OR document.id IN $ids)
WITH document, NOT coalesce(document.reader IN $readers, false) AS send_again
WHERE NOT $outdated OR send_again OR document.analyser <> $analyser
WITH document, send_again ORDER BY document.collection, document.id LIMIT $limit
RETURN document {.id, .title, .date, .metadata, .language, .words, .segments, .keyphrases,
                 .warnings, .digest, .analyser, .reader, send_again, .table,
                 .text_digest} AS document
