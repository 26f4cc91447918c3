// Write one document's Words and both of its graphs. An edge names its words by their places.
UNWIND range(0, size($names) - 1) AS place
CREATE (word:Word {name: $names[place], isf: $isf[place], position: $positions[place]})
WITH collect(word) AS words
CALL (words) {
  UNWIND $flows AS flow
  WITH words[flow[0]] AS source, words[flow[1]] AS target, flow[2] AS count, $isf[flow[0]] AS isf
  CREATE (source)-[:THEME_FLOWS {weight: toFloat(count) / isf, count: count}]->(target)
}
CALL (words) {
  UNWIND $links AS link
  WITH words[link[0]] AS first, words[link[1]] AS second, link[2] AS weight
  CREATE (first)-[:CO_OCCURS {weight: weight}]->(second)
}
RETURN [word IN words | elementId(word)] AS ids
