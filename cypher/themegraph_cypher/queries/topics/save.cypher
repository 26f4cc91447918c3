// Save a refresh's topics for readers, and make or update their nodes. A level has its own label.
MATCH (collection:Collection {name: $collection})
MERGE (state:ThemegraphTopics {collection: $collection})
SET state += $state, state.linked = null, collection.topics_version = $version
WITH collection
UNWIND $topics AS new
WITH new.properties AS own
FOREACH (_ IN CASE own.level WHEN -1 THEN [1] ELSE [] END |
  MERGE (topic:Supertopic {collection: $collection, id: own.id}) SET topic += own)
FOREACH (_ IN CASE own.level WHEN 0 THEN [1] ELSE [] END |
  MERGE (topic:Topic {collection: $collection, id: own.id}) SET topic += own)
FOREACH (_ IN CASE own.level WHEN 1 THEN [1] ELSE [] END |
  MERGE (topic:Subtopic {collection: $collection, id: own.id}) SET topic += own)
