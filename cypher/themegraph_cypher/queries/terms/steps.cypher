// The strongest links from each Term, in the documents that use it most, and how common each end is.
// A link is strong when it is frequent, and accounts for much of what its two words do.
UNWIND $names AS name
MATCH (term:Term {collection: $collection, name: name})
CALL (term) {
  MATCH (term)<-[:OF_TERM]-(word)<-[:HAS_WORD]-(document)
  WHERE $ids IS NULL OR document.id IN $ids
  WITH word, document.id AS id ORDER BY word.isf DESC, id LIMIT $documents
  MATCH (word)-[link:CO_OCCURS|THEME_FLOWS]-(other)
  WITH other.name AS target, id, toFloat(coalesce(link.count, link.weight)) AS times,
       sqrt(word.isf * other.isf) AS chance
  WITH target, id, times / (times + 1) * times / (times + chance) AS strength
  ORDER BY strength DESC, id
  WITH target, max(strength) AS strength, collect(id)[0] AS id
  ORDER BY strength DESC, target LIMIT $links
  MATCH (reached:Term {collection: $collection, name: target})
  RETURN collect([target, strength, id, COUNT { (reached)<-[:OF_TERM]-() }]) AS links
}
RETURN name, links
