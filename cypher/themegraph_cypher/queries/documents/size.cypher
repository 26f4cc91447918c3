// How many words a document has, if it exists.
MATCH (document:Document {collection: $collection, id: $id}) RETURN document.words AS words
