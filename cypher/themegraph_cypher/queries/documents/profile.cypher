// One document's counts of stems.
MATCH (document:Document {collection: $collection, id: $id}) RETURN document.profile AS profile
