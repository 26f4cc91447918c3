// Nodes without an owner.
CALL () {
  MATCH (node:Word) WHERE NOT (node)<-[:HAS_WORD]-() RETURN node
  UNION ALL
  MATCH (node:Segment) WHERE NOT (node)<-[:HAS_SEGMENT]-() RETURN node
  UNION ALL
  MATCH (node:Document) WHERE node.word_index IS NOT NULL AND NOT (node)<-[:CONTAINS]-() RETURN node
}
RETURN 'the ' + labels(node)[0] + ' ' + elementId(node) + ' has no owner' AS breach LIMIT 1000
