// Save passages and vectors. Writing a document again ends the claim on it.
UNWIND $documents AS new
MATCH (document:Document {collection: $collection, id: new.id})
USING INDEX SEEK document:Document(collection, id)
WITH document, new WHERE document.encode_after = new.lease
SET document += new.properties
