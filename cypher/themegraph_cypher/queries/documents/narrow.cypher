// The documents within these dates that have one facet from each group.
MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)
WHERE ($since IS NULL OR document.date >= left($since, size(document.date)))
  AND ($until IS NULL OR left(document.date, size($until)) <= $until)
  AND all(group IN $facets WHERE any(facet IN document.facets WHERE facet IN group))
RETURN collect(document.id) AS ids
