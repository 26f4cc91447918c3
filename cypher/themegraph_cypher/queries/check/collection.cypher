// Terms that nothing uses, and totals that have drifted.
MATCH (term:Term) WHERE term.collection = $collection AND term.name IS NOT NULL AND NOT (term)--()
RETURN 'nothing uses the Term ' + term.name AS breach
UNION ALL
OPTIONAL MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)
WITH [count(document), sum(document.segments), sum(document.stems)] AS totals WHERE totals <> $totals
RETURN 'its totals do not match its documents' AS breach
