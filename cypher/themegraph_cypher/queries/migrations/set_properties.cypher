// Set some properties of Documents. A null removes one.
UNWIND $documents AS changed
MATCH (document:Document {collection: $collection, id: changed.id})
SET document += changed.properties
