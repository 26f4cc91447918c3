// The API key with this hash, or all of them.
MATCH (key:ApiKey) WHERE $hash IS NULL OR key.hash = $hash
RETURN key.name AS name, key.write AS write, key.collections AS collections ORDER BY name
