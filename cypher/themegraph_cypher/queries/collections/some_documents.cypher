// A few documents, and their sizes.
MATCH (:Collection {name: $name})-[:CONTAINS]->(document)
RETURN document.id AS id, document.words AS words LIMIT 100
