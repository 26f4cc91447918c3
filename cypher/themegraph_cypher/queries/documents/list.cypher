// A page of documents by id, and then those of $ids. With $outdated, a page has only those that
// other code made. A text is read for its opening only if it is short.
CALL () {
  MATCH (document:Document) WHERE document.collection = $collection AND document.id > $after
    AND (NOT $outdated OR document.analyser <> $analyser
         OR NOT coalesce(document.reader IN $readers, false))
  RETURN document ORDER BY document.collection, document.id LIMIT $limit
  UNION ALL
  UNWIND $ids AS id
  MATCH (document:Document {collection: $collection, id: id})
  USING INDEX SEEK document:Document(collection, id)
  RETURN document
}
RETURN document {.id, .title, .date, .metadata, .language, .words, .segments, .keyphrases,
                 .warnings, .digest, .analyser, .reader, .table, .text_digest,
                 send_again: NOT coalesce(document.reader IN $readers, false),
                 opening: CASE WHEN document.words < $short THEN left(document.text, 300) END}
       AS document
