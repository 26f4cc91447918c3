// What occurs beside the most widespread word, summed over documents. Terms join the documents.
MATCH (term:Term) WITH term ORDER BY COUNT { (term)<-[:OF_TERM]-() } DESC, term.name LIMIT 1
MATCH (term)<-[:OF_TERM]-(:Word)-[link:CO_OCCURS]-(other)
RETURN term.name AS term, other.name AS neighbour, sum(link.weight) AS weight
ORDER BY weight DESC, neighbour LIMIT 20
