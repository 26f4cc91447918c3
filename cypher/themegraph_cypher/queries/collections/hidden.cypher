// Collections whose deletion is not finished.
MATCH (collection:Collection) WHERE collection.deleting RETURN collection.name AS name LIMIT $limit
