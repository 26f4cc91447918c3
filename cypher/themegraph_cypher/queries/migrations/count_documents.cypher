// How many documents a migration has to visit.
MATCH (collection:Collection) WHERE collection.deleting IS NULL
RETURN sum(COUNT { (collection)-[:CONTAINS]->() }) AS documents
