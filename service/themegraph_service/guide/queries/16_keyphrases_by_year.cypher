// Each year's commonest keyphrases. A date is a text, such as 2024, 2024-03 or 2024-03-31.
MATCH (document:Document)-[:HAS_KEYPHRASE]->(term) WHERE document.date IS NOT NULL
WITH document.collection AS collection, left(document.date, 4) AS year, term.name AS keyphrase,
     count(*) AS keyphrase_of
ORDER BY keyphrase_of DESC, keyphrase
RETURN collection, year, collect(keyphrase)[..5] AS keyphrases ORDER BY collection, year LIMIT 100
