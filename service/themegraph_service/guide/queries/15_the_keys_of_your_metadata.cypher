// Each metadata key with its commonest values. In a query of your own, write document.`metadata.party`.
MATCH (document:Document)
UNWIND [key IN keys(document) WHERE key STARTS WITH 'metadata.'] AS key
WITH document.collection AS collection, key, document[key] AS value, count(*) AS documents
ORDER BY documents DESC, value
RETURN collection, key, collect([value, documents])[..5] AS commonest
ORDER BY collection, key LIMIT 50
