// The property keys that hold metadata. Neo4j never frees one, even when no node has it.
CALL db.propertyKeys() YIELD propertyKey WHERE propertyKey STARTS WITH 'metadata.'
RETURN collect(propertyKey) AS keys
