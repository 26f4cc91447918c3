// Add an API key, unless its name is taken.
MERGE (key:ApiKey {name: $name})
ON CREATE SET key.hash = $hash, key.write = $write, key.collections = $collections
RETURN key.hash = $hash AS created
