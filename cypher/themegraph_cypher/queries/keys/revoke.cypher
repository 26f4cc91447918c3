// Delete an API key.
MATCH (key:ApiKey {name: $name}) DELETE key RETURN $name AS name
