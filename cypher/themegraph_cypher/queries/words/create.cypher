// Write one document's Words and both of its graphs. An edge names its words by their places.
// The label :Projected chooses them for words/project, which removes it before anyone can see it.
UNWIND range(0, size($names) - 1) AS place
CREATE (word:Word:Projected {name: $names[place], isf: $isf[place], position: $positions[place]})
WITH collect(word) AS words
CALL (words) {
  UNWIND range(0, size($counts) - 1) AS flow
  WITH words[$sources[flow]] AS source, words[$targets[flow]] AS target,
       $counts[flow] AS count, $isf[$sources[flow]] AS isf
  CREATE (source)-[:THEME_FLOWS {weight: toFloat(count) / isf, count: count}]->(target)
}
CALL (words) {
  UNWIND range(0, size($weights) - 1) AS link
  WITH words[$firsts[link]] AS first, words[$seconds[link]] AS second, $weights[link] AS weight
  CREATE (first)-[:CO_OCCURS {weight: weight}]->(second)
}
RETURN [word IN words | elementId(word)] AS ids
