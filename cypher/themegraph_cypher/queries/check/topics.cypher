// What must hold of a collection whose topics are fresh.
MATCH (:Collection {name: $collection})-[:CONTAINS]->(document)
WHERE document.passages IS NULL OR document.linked IS NULL
   OR NOT coalesce($encoder IS NULL OR document.encoder = $encoder AND document.vectors IS NOT NULL, false)
RETURN 'the document ' + document.id + ' lacks its passages, vectors or topics' AS breach
UNION ALL
MATCH (topic:Topic) WHERE topic.collection = $collection AND topic.id IS NOT NULL
  AND (topic.segments <> COUNT { (topic)<-[:IN_TOPIC]-() }
       OR topic.passages <> COUNT { (topic)<-[:PART_OF]-()<-[:DISCUSSES]-() }
       OR topic.passages > 0 AND COUNT { (topic)-[:PART_OF]->() } <> 1)
RETURN 'the links of topic ' + topic.id + ' do not match what was found' AS breach
