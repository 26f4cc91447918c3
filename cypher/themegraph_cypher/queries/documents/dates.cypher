// Each document's date, or null.
MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)
RETURN collect([document.id, document.date]) AS dates
