// Which of these labels some node has. db.labels() also lists those that only an index names.
CALL db.labels() YIELD label WHERE label IN $labels
WITH label WHERE EXISTS { MATCH (node) WHERE label IN labels(node) }
RETURN label
