// The keyphrases of most documents. A document's first counts 1, and its nth 1/sqrt(n).
MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)
WHERE $ids IS NULL OR document.id IN $ids
MATCH (document)-[link:HAS_KEYPHRASE]->(term)
WITH term, count(*) AS documents, sum(toInteger(1000 / sqrt(link.rank))) AS points
WITH term.name AS name, documents, points ORDER BY points DESC, name LIMIT $limit
RETURN collect([name, documents, points / 1e3]) AS terms
