// Keep other processes from encoding these documents for a while, and fetch the vectors they have.
MATCH (collection:Collection {name: $collection}) SET collection.encoded_at = timestamp()
WITH collection
UNWIND $ids AS id
MATCH (document:Document {collection: $collection, id: id})
USING INDEX SEEK document:Document(collection, id)
SET document.encode_after = timestamp() + $lease
RETURN id, document.encode_after AS lease, document.encoder AS encoder,
       document.encoded AS encoded, document.vectors AS vectors
