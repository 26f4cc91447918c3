// Delete some of what an emptied collection leaves, and the collection itself with the last of it.
CALL () {
  MATCH (term:Term) WHERE term.collection = $name AND term.name IS NOT NULL
  RETURN term AS leftover LIMIT 20000
  UNION
  MATCH (change:Change) WHERE change.collection = $name AND change.document IS NOT NULL
  RETURN change AS leftover LIMIT 20000
  UNION
  MATCH (revision:ThemegraphRevision) WHERE revision.collection = $name AND revision.stamp IS NOT NULL
  RETURN revision AS leftover LIMIT 20000
  UNION
  MATCH (topic:Topic) WHERE topic.collection = $name AND topic.id IS NOT NULL
  RETURN topic AS leftover
  UNION
  MATCH (topic:Supertopic) WHERE topic.collection = $name AND topic.id IS NOT NULL
  RETURN topic AS leftover
  UNION
  MATCH (topic:Subtopic) WHERE topic.collection = $name AND topic.id IS NOT NULL
  RETURN topic AS leftover
  UNION
  MATCH (state:ThemegraphTopics {collection: $name}) RETURN state AS leftover
}
DETACH DELETE leftover
WITH count(*) AS deleted WHERE deleted = 0
MATCH (collection:Collection {name: $name})
DELETE collection
