// Some of a collection's documents, and their sizes.
MATCH (:Collection {name: $name})-[:CONTAINS]->(document)
RETURN elementId(document) AS node, document.words AS words LIMIT 1000
