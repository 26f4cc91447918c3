// One packed part of what a collection keeps about its topics.
MATCH (state:ThemegraphTopics {collection: $collection}) RETURN state[$part] AS packed
