// The keyphrases of the most documents, in each collection.
MATCH (term:Term)<-[link:HAS_KEYPHRASE]-()
RETURN term.collection AS collection, term.name AS keyphrase, count(link) AS keyphrase_of
ORDER BY keyphrase_of DESC, collection, keyphrase LIMIT 25
