// These documents' packed indexes of all their words.
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
USING INDEX SEEK document:Document(collection, id)
RETURN id, document.digest AS digest, document.word_index AS words
