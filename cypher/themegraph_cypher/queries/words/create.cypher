// Write some documents' Words and both of their graphs. An edge names its words by their places.
UNWIND range(0, size($names) - 1) AS place
CREATE (word:Word {name: $names[place], isf: $isf[place], position: $positions[place]})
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
